"""The browser component, and the server side that answers it."""
