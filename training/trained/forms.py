"""What every model's form has."""

from abc import abstractmethod
from typing import Any

from django import forms

from agents.neural.pretrained import check_hub_name
from negolab.forms import as_form_error
from negolab.jobs.queue import submit
from negolab.models import Job, Project, User
from training.forms import OrderForm
from training.trained.kinds import job_name
from training.trained.orders import (
    RANGES,
    Order,
    check_name,
    check_order,
)


class ModelForm(OrderForm):
    """Its fields are named as an order's are, but for `data_set`. `MAIN` are shown first."""

    kind: str
    MAIN: tuple[str, ...] = ()
    name = forms.CharField(max_length=100, help_text="Studies and commands name the model by this.")
    seed = forms.IntegerField(
        required=False, min_value=0, help_text="Chooses the test dialogues. The default is 0."
    )

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        self.order_fields([name for name in self.fields if name != "seed"])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        with as_form_error():
            check_name(self.project, name)
        return name

    def check(self) -> None:
        check_order(self.project, self.order())

    @abstractmethod
    def order(self) -> Order: ...

    def submit(self, user: User) -> Job:
        order = self.order()
        return submit(self.project, job_name(order.kind), order.to_json(), user, title=order.title)

    def given(self) -> dict[str, Any]:
        answers = self.cleaned_data.items()
        return {name: x for name, x in answers if x is not False and x not in (None, "")}

    def main(self) -> list[forms.BoundField]:
        return [self[name] for name in self.MAIN]

    def more(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.MAIN]


def count_field(option: str, help_text: str, label: str | None = None) -> forms.IntegerField:
    least, most = map(int, RANGES[option])
    return forms.IntegerField(
        label=label, required=False, min_value=least, max_value=most, help_text=help_text
    )


def hub_name(name: str) -> None:
    """A folder can be named only on the command line."""
    with as_form_error():
        check_hub_name(name)


def by_preset(cpu: object, a100: object) -> str:
    return f"The default is {cpu} on a CPU, and {a100} with the paper's settings."
