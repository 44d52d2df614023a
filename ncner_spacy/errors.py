"""The public home of the error and the warning that `core.errors` defines."""

from .core.errors import InputError, InputWarning

__all__ = ["InputError", "InputWarning"]
