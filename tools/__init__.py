"""Scripts that write the files which are kept in the repository, but made from other ones."""
