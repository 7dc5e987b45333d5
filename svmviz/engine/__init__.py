"""JSON in, JSON out. Every host runs this same engine.

- `frames.read_request` and `frames.answer_frame` give a frame, or the scene after an action.
- `files.answer_file` gives a table's preview, a link, a scene or an export.
- `pages.page_json` gives all that the browser needs to build one page.

The engine starts no thread or process, opens no socket, and keeps nothing of a user's. The host
hands it a deadline, the board's memory, and a guard for reading binary files.
"""
