"""The page on which a researcher sets up practice and hidden gold."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from agents.errors import InputError
from annotation.gold import ANNOTATED
from annotation.models import Purpose, Queue
from annotation.queues.checks import GOLD, put_back, set_aside, set_marks
from annotation.queues.forms import PROPOSERS
from annotation.queues.tabs import MARKABLE, only_for, queue_view, render_tab
from collection.models import Label, Source


class SetAsideForm(forms.Form):
    purpose = forms.ChoiceField(label="Use as", choices=Purpose.choices[1:])
    source = forms.ChoiceField(
        label="The right answers come from", choices=[(GOLD, "Gold labels"), *PROPOSERS]
    )
    count = forms.IntegerField(
        label="How many", min_value=1, max_value=500, initial=3, required=False
    )
    ids = forms.CharField(
        label="Or these dialogues",
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="Their IDs, one to a line.",
    )

    def clean_ids(self) -> list[str]:
        ids = [line.strip() for line in self.cleaned_data["ids"].splitlines() if line.strip()]
        if not ids and not self.cleaned_data.get("count"):
            raise forms.ValidationError("Say how many, or which.")
        return ids[:500]


class MarksForm(forms.Form):
    pass_mark = forms.IntegerField(label="Pass mark, in per cent", min_value=0, max_value=100)
    gold_every = forms.IntegerField(
        label="One hidden gold dialogue in every", min_value=2, max_value=1000
    )


def _likely_source(queue: Queue) -> str:
    """A new queue seldom has gold yet, but its corpus may have come with labels."""
    labels = Label.objects.filter(scheme__in=queue.schemes)
    imported = labels.filter(source=Source.IMPORT).exists()
    return Source.IMPORT if imported and not labels.filter(ANNOTATED).exists() else GOLD


@queue_view
@only_for(*MARKABLE)
def checks(request: HttpRequest, queue: Queue) -> HttpResponse:
    action = request.POST.get("action")
    items = queue.items.exclude(purpose=Purpose.WORK).select_related("dialogue")
    adding = SetAsideForm(
        request.POST if action == "add" else None, initial={"source": _likely_source(queue)}
    )
    current = {"pass_mark": queue.pass_mark, "gold_every": queue.gold_every}
    marks = MarksForm(request.POST if action == "marks" else None, initial=current)
    if adding.is_valid():
        data = adding.cleaned_data
        try:
            chosen = set_aside(queue, data["purpose"], data["source"], data["count"], data["ids"])
        except InputError as error:
            adding.add_error(None, str(error))
        else:
            messages.success(request, f"Dialogues set aside: {len(chosen)}.")
    elif marks.is_valid():
        set_marks(queue, **marks.cleaned_data)
        messages.success(request, "Saved.")
    for item in items:
        if str(item.pk) == request.POST.get("put-back"):
            put_back(item)
    failed = bool(adding.errors or marks.errors)
    if request.method == "POST" and not failed:
        return redirect(request.path)
    context = {"adding": adding, "marks": marks, "items": items.order_by("-purpose", "position")}
    return render_tab(request, queue, "queues/checks.html", context, 400 if failed else 200)
