"""The forms of the shot bank."""

from typing import Any

from django import forms
from pydantic import ValidationError

from agents.datafile import mistakes_in
from agents.llm.shots import SLOTS, StepPrompt, built_in_bank


class StepForm(forms.Form):
    task = forms.CharField(widget=forms.Textarea(attrs={"rows": 2}))
    summary = forms.CharField(
        required=False,
        widget=forms.Textarea(attrs={"rows": 4}),
        help_text="One sentence on each line. One whose slot a turn lacks is left out.",
    )
    shots = forms.CharField(
        required=False,
        widget=forms.Textarea(attrs={"rows": 14}),
        help_text=f"One on each line. Slots: {', '.join(f'{{{slot}}}' for slot in SLOTS)}.",
    )
    whole = forms.BooleanField(required=False, label="Show the loaded shots in place of these")

    def __init__(self, prompt: StepPrompt, data: Any = None) -> None:
        initial = {"summary": "\n".join(prompt.summary), "shots": "\n".join(prompt.shots)}
        super().__init__(data, initial=initial | {"task": prompt.task, "whole": True})
        self.prompt = prompt
        if not prompt.whole:
            del self.fields["whole"]

    def clean(self) -> None:
        typed = self.cleaned_data
        lines = {
            name: {
                n: line
                for n, line in enumerate(typed.get(name, "").splitlines(), 1)
                if line.strip()
            }
            for name in ("summary", "shots")
        }
        changes: dict[str, Any] = {name: [*each.values()] for name, each in lines.items()}
        changes["task"] = typed.get("task", self.prompt.task)
        changes["whole"] = self.prompt.whole if typed.get("whole") else ()
        try:
            self.prompt = StepPrompt.model_validate(self.prompt.model_dump() | changes)
        except ValidationError as error:
            for place, message in mistakes_in(error, ()):
                field = str(place[0]) if place else "shots"
                line = f"Line {[*lines[field]][int(place[1])]}: " if len(place) > 1 else ""
                self.add_error(field, line + message)


class FileForm(forms.Form):
    file = forms.FileField(
        widget=forms.FileInput(attrs={"accept": ".yaml,.yml,.txt,.md"}),
        help_text="A bank as downloaded here, or a prompt copied from the paper’s appendix A.2.",
    )
    step = forms.ChoiceField(
        label="Step (for a prompt from the paper)",
        required=False,
        choices=lambda: [
            ("", "The file names its steps"),
            *((step, f"{p.speaker.title()}: {p.title}") for step, p in built_in_bank().items()),
        ],
    )
