from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.text import slugify

from negolab.projects.models import Role, User


class NameForm(forms.Form):
    name = forms.CharField(max_length=200)


class ProjectForm(NameForm):
    slug = forms.SlugField(
        label="Short name",
        max_length=50,
        required=False,
        help_text="Used in addresses and on the command line. Leave it empty to use the name.",
    )

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"] or slugify(self.cleaned_data.get("name", ""))[:50]
        if not slug and "name" in self.cleaned_data:
            raise forms.ValidationError("Give a short name in Latin letters and digits.")
        return slug.lower()


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role, initial=Role.WIZARD)
    places = forms.IntegerField(label="People", min_value=1, max_value=500, initial=1)
    days = forms.IntegerField(label="Days valid", min_value=1, max_value=90, initial=7)


class RolesForm(forms.Form):
    roles = forms.TypedMultipleChoiceField(choices=Role.choices, coerce=Role)


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Your team sees it beside your work. No spaces."
        self.fields["password1"].help_text = "At least 10 characters, and not a common one."
        self.fields["password2"].help_text = ""
