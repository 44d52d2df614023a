"""One module for each format of annotated text, and what their readers share."""
