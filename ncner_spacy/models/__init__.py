"""Load and run any spaCy pipeline."""
