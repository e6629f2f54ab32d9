"""What the forms that order a job have in common."""

from abc import abstractmethod

from django import forms

from negolab.forms import as_form_error


class OrderForm(forms.Form):
    """Once its fields are sound, it checks the order as the command line does."""

    @abstractmethod
    def check(self) -> None:
        """Raise InputError if the order cannot be carried out."""

    def clean(self) -> None:
        if not self.errors:
            with as_form_error():
                self.check()
