"""People and addresses that the words around them give away. These rules favour recall."""
