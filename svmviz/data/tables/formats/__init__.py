"""A module for each kind of file. Each turns its files into a `CellGrid`."""
