"""Plotly: a frame or a fitted machine as a figure, and figures as a web page."""
