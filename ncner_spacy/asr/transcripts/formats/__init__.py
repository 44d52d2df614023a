"""A reader for each format. `format_table.py` lists them."""
