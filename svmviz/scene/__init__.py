"""What the browser sends (a Scene), what it gets back (a Frame), and how that looks."""
