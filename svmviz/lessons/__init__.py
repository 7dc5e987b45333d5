"""The lessons. Each is a function from a scene to a frame, with its words in a file beside it."""
