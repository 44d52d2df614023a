"""Repair misheard names: find what sounds like a listed name, and weigh it against the text."""
