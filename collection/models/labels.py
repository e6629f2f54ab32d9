"""Label schemes, and the labels given under them."""

from django.db import models
from django.utils import timezone

from collection.models.corpora import Corpus, Dialogue, Revision, Source, Turn
from negolab.fields import OrderedJSONField
from negolab.models import Project, User


class Scheme(models.Model):
    """A label set as data.

    Each corpus has its own, so two corpora's "strategy" or "Offer" never mix. One without a
    corpus is a project's template, which is copied into a corpus when it is used there.
    """

    ACTS = "acts"

    class Unit(models.TextChoices):
        TURN = "turn"
        DIALOGUE = "dialogue"

    class Type(models.TextChoices):
        """Each fixes the JSON of a label's value."""

        ACTS = "acts"  # [{"intent", "issue"?, "value"?}, ...]
        SET = "set"  # [name, ...]
        SINGLE = "single"  # [name]
        ORDINAL = "ordinal"  # a number on the scale
        VECTOR = "vector"  # {name: number}
        SPANS = "spans"  # [{"start", "end", "text", "label"}, ...], in code points

    project = models.ForeignKey(Project, models.CASCADE, related_name="schemes")
    corpus = models.ForeignKey(
        Corpus, models.CASCADE, null=True, blank=True, related_name="schemes"
    )
    key = models.CharField(max_length=100, help_text="Its name in files and commands.")
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    unit = models.CharField(max_length=20, choices=Unit, default=Unit.TURN)
    type = models.CharField(max_length=20, choices=Type)
    options = OrderedJSONField(
        default=list, help_text="In order: objects with a name, and a definition and an example."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint("corpus", "key", name="scheme_named_once"),
            models.UniqueConstraint(
                "project", "key", condition=models.Q(corpus=None), name="template_named_once"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def names(self) -> list[str]:
        return [str(option["name"]) for option in self.options]


class Label(models.Model):
    """One judgement of a turn, or of a dialogue when `turn` is empty. Append-only.

    `revision` is the text that was judged (empty for the original), so a later edit makes the
    label stale. `names` and `standing` are derived for fast counts: see `collection.store.labels`.
    """

    class Task(models.TextChoices):
        """The circumstances in which it was given."""

        GIVEN = "given", "Came with the text"
        LIVE = "live", "Read during the chat"
        PREDICTED = "predicted", "Proposed afterwards"
        BLIND = "blind", "Labelled blind"
        VERIFIED = "verified", "Corrected a suggestion"
        ADJUDICATED = "adjudicated", "Adjudicated"

    scheme = models.ForeignKey(Scheme, models.CASCADE, related_name="labels", db_index=False)
    dialogue = models.ForeignKey(Dialogue, models.CASCADE, related_name="labels", db_index=False)
    turn = models.ForeignKey(
        Turn, models.CASCADE, null=True, blank=True, related_name="labels", db_index=False
    )
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, blank=True, related_name="+")
    value = OrderedJSONField(null=True, blank=True, help_text="Null takes back an earlier label.")
    source = models.CharField(max_length=20, choices=Source)
    author = models.CharField(max_length=200, blank=True, help_text="Who, or which version.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    task = models.CharField(max_length=20, choices=Task)
    confidence = models.FloatField(null=True, blank=True)
    meta = OrderedJSONField(default=dict, blank=True)
    names = models.TextField(blank=True)
    standing = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            # Two columns each, so that SQLite never prefers walking a whole scheme to using them.
            models.Index("turn", "scheme", name="label_by_turn"),
            models.Index("dialogue", "scheme", name="label_by_dialogue"),
            models.Index("scheme", "id", name="newest_label"),
        ]
        constraints = [
            # The game ran on exactly one reading of each turn, so a replay is exact.
            models.UniqueConstraint(
                "turn", "scheme", condition=models.Q(task="live"), name="turn_read_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.value} ({self.source})"
