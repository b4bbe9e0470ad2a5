"""The errors that users meet. Each message is one line that names the cause."""


class InputError(ValueError):
    """A file, argument or setting cannot be used."""
