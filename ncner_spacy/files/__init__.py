"""Text, lines, JSON, tables and name lists in, and whole files out."""
