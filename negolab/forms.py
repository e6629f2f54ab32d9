"""Shows a service's refusal on the form that led to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import ValidationError

from agents.errors import InputError


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ValidationError(str(error)) from error
