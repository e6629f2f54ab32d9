"""The error that every layer raises for input that a person can put right."""


class InputError(ValueError):
    """Bad input. The message names the place and the cause, and is shown as it stands."""
