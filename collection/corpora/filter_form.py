"""The form behind a Filter, for any page that picks part of a corpus."""

from collections.abc import Iterable
from typing import Any

from django import forms

from collection.models import Corpus, Dialogue, Source
from collection.store.filters import Filter
from collection.store.overview import Census, census_of, rough_overview

_LABELS_OFFERED = 200


def _choice(label: str) -> forms.CharField:
    """Takes any value, so a link to a speaker or label that is gone finds nothing, not an error."""
    return forms.CharField(label=label, required=False, strip=False, widget=forms.Select)


class FilterForm(forms.Form):
    """`FilterForm(request.GET, corpus=corpus).filter()`; render with corpora/filter_fields.html.

    A field that could not narrow this corpus is left out.
    """

    text = forms.CharField(label="Text", required=False, max_length=200, widget=forms.SearchInput)
    label = _choice("Label")
    speaker = _choice("Speaker")
    source = _choice("Text from")
    label_source = _choice("Label from")
    condition = _choice("Condition")
    outcome = _choice("Outcome")
    simulated = forms.BooleanField(label="Include simulated", required=False)

    def __init__(self, *args: Any, corpus: Corpus, census: Census | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        census = census or census_of(corpus)
        seen = rough_overview(corpus, census)
        schemes = list(corpus.schemes.order_by("pk"))
        self._schemes = [scheme.key for scheme in schemes]
        groups = [
            (
                scheme.title,
                [(f"{scheme.key}:", f"{scheme.title}: any")]
                + [(f"{scheme.key}:{name}", name) for name in scheme.names[:_LABELS_OFFERED]],
            )
            for scheme in schemes
        ]
        self._offer("label", groups, least=1)
        self._offer("speaker", [(name, name) for name in sorted(seen.speakers)])
        self._offer("source", _among(Source.choices, seen.sources))
        label_sources = {source for counts in seen.label_sources.values() for source in counts}
        self._offer("label_source", _among(Source.choices, label_sources))
        self._offer("condition", [(name, name) for name in sorted(seen.conditions)])
        self._offer("outcome", _among(Dialogue.Status.choices, seen.outcomes))
        if not census.simulated:
            del self.fields["simulated"]

    def filter(self) -> Filter:
        """What the valid fields ask for."""
        self.is_valid()
        values = dict(getattr(self, "cleaned_data", {}))
        label = values.get("label", "")
        keys = [key for key in self._schemes if label.startswith(f"{key}:")]
        if keys:
            scheme = max(keys, key=len)
            values |= {"scheme": scheme, "label": label[len(scheme) + 1 :]}
        return Filter.from_json(values)

    @staticmethod
    def values_of(wanted: Filter) -> dict[str, Any]:
        """The form's `initial`, or a page's query, that gives this filter."""
        values = wanted.to_json()
        if scheme := values.pop("scheme", ""):
            values["label"] = f"{scheme}:{wanted.label}"
        return values

    def _offer(self, name: str, choices: list[Any], least: int = 2) -> None:
        value = self.data.get(self.add_prefix(name)) or self.initial.get(name)
        if len(choices) < least and not value:
            del self.fields[name]
            return
        offered = {key for key, _ in choices} | {
            key for _, group in choices if isinstance(group, list) for key, _ in group
        }
        own = [(value, value)] if value and value not in offered else []
        self.fields[name].widget.choices = [("", "Any"), *own, *choices]


def _among(choices: Iterable[tuple[str, Any]], present: Iterable[str]) -> list[tuple[str, Any]]:
    return [choice for choice in choices if choice[0] in present]
