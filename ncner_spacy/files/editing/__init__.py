"""Change some texts of a file, and leave all the rest as it was saved."""
