"""The sign-in form, which lets nobody try many passwords."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm

from negolab.rates import Rate, address_of

MINUTES = 15
# Both count by address, so that a stranger elsewhere cannot lock a researcher out.
FOR_A_NAME, FOR_AN_ADDRESS = Rate("name", 10, MINUTES), Rate("sign-in", 200, MINUTES)


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """A try is counted before it is made, so many at once gain nothing. A right one is free."""
        assert self.request is not None
        address, name = address_of(self.request), self.cleaned_data.get("username", "").casefold()
        if not (FOR_AN_ADDRESS.spend(address) and FOR_A_NAME.spend(address, name)):
            raise forms.ValidationError(
                f"There have been too many wrong passwords. Try again in {MINUTES} minutes, or ask "
                "for a sign-in link."
            )
        cleaned = super().clean()
        FOR_AN_ADDRESS.refund(address)
        FOR_A_NAME.refund(address, name)
        return cleaned
