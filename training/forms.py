"""What the forms that order a job have in common."""

from abc import abstractmethod

from django import forms

from agents.errors import InputError


class OrderForm(forms.Form):
    """Once its fields are sound, it checks the order as the command line does."""

    @abstractmethod
    def check(self) -> None:
        """Raise InputError if the order cannot be carried out."""

    def clean(self) -> None:
        if not self.errors:
            try:
                self.check()
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
