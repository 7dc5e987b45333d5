"""What a scene can be taken away as: a page, a table, a worked solution and a script."""
