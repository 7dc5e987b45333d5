"""Homework: own numbers, a lecturer's exercises, sheets and hand-ins. See docs/teaching.md."""
