"""Training configs, installed with the package so that `ncner train` can start from them."""
