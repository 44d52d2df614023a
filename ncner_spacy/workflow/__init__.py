"""Whole jobs over a pipeline: train it, export it, and tag text in bulk."""
