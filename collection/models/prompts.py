"""A project's own few-shot prompts."""

from django.db import models

from negolab.fields import OrderedJSONField
from negolab.models import Project


class SavedPrompt(models.Model):
    """Stands in for one step's built-in prompt. A written turn keeps the prompt that it had."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="prompts")
    step = models.CharField(max_length=50)
    definition = OrderedJSONField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "step", name="one_prompt_a_step")]

    def __str__(self) -> str:
        return self.step
