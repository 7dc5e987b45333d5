"""Users' tables: bytes become cells, cells become columns, and columns become two classes."""
