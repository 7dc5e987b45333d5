"""JSON in, JSON out: pages, frames, actions and files. Every host runs this same engine."""
