"""The static site: a folder of files, in which the engine runs in the browser."""
