"""The board in a notebook, answered by its kernel. These modules need the extra `lab`."""
