"""Mask people, addresses and identifiers, in texts and in files."""
