"""The ways to run the engine and its page."""
