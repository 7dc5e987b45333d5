"""The engine in a browser, under Pyodide. The static site and the server's site both use it.

`build.py` makes the folder that a browser fetches. `inside.py` and `imports.py` run in the browser.
"""
