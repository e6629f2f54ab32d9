"""The upload of a table of ratings."""

import re
from dataclasses import fields
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from annotation.agreement.options import Layout, Level, Options
from collection.formats.limits import MEGABYTE, megabytes

# The report is made while the person waits.
MOST_BYTES = 5 * MEGABYTE
_FLAG = re.compile(r"(?<!\S)(\(?)--([a-z]+)")


def _column(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=1000, help_text=help_text)


class RatingsForm(forms.Form):
    file = forms.FileField(label="Table of ratings", help_text="CSV, TSV or XLSX.")
    level = forms.ChoiceField(
        label="Level",
        required=False,
        choices=[
            (Level.NOMINAL.value, "Nominal: names with no order"),
            (Level.ORDINAL.value, "Ordinal: points on a scale"),
            (Level.INTERVAL.value, "Interval: measurements"),
            (Level.SET.value, "Set: several labels, between ; or |"),
        ],
    )
    order = _column("Order", "The whole scale from low to high: 1-6, or poor, fair, good.")
    layout = forms.ChoiceField(
        label="Layout",
        required=False,
        choices=[
            ("", "Work it out"),
            (Layout.WIDE.value, "wide: a column for each rater"),
            (Layout.LONG.value, "long: item, rater and label"),
            (Layout.ROWS.value, "rows: a row for each rater"),
            (Layout.COUNTS.value, "counts: a column for each label"),
            (Layout.CROSSED.value, "crossed: one rater against another"),
        ],
    )
    header = forms.NullBooleanField(
        label="Header",
        required=False,
        widget=forms.Select(
            choices=[("", "Work it out"), ("true", "There is one"), ("false", "There is none")]
        ),
    )
    raters = _column("Raters", "Their columns in a wide table: headings, or numbers such as 2, 3.")
    item = _column("Item", "The column or columns that identify an item.")
    rater = _column("Rater", "The column of raters in a long table.")
    label = _column("Label", "The column of labels in a long table.")
    dialogue = _column("Dialogue", "The column whose groups are resampled whole.")
    missing = _column("Missing", "What marks a gap besides a blank, in place of NA and the like.")
    sheet = _column("Sheet", "Of a workbook.")
    decimal = forms.ChoiceField(
        label="Decimal",
        required=False,
        choices=[("", "Work it out"), (".", "Point: 1,250.5"), (",", "Comma: 1.250,5")],
    )

    def clean_file(self) -> Any:
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MOST_BYTES:
            raise forms.ValidationError(
                f"{file.name} is larger than {megabytes(MOST_BYTES)}, the limit for this page. "
                "The command “negolab agreement” reads larger files."
            )
        return file

    def options(self) -> Options:
        given = {part.name: self.cleaned_data[part.name] for part in fields(Options)}
        given["level"] = Level(given["level"] or Level.NOMINAL)
        given["layout"] = Layout(given["layout"]) if given["layout"] else None
        given["missing"] = given["missing"] or None
        return Options(**given)


def in_form_words(message: str) -> str:
    """Messages name the command's options, each of which is a field here."""

    def field(flag: re.Match[str]) -> str:
        known = flag[2] in RatingsForm.base_fields
        return f"{flag[1]}the option “{flag[2].capitalize()}”" if known else flag[0]

    return _FLAG.sub(field, message)
