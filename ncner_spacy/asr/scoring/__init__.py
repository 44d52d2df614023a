"""Pair, align and count."""
