"""Makes queues and changes them."""

from collections.abc import Iterable, Sequence
from itertools import count

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import IntegrityError, transaction
from django.db.models import Count
from django.utils.text import slugify

from agents.errors import InputError
from annotation.models import Action, Annotator, Item, Lease, Purpose, Queue
from annotation.queues.selection import Selection, new_items
from annotation.schemes.catalogue import FLAGS, adopt, preset
from collection.models import Corpus, Scheme
from collection.store.batches import batches
from negolab.models import Role, User

RESERVED_NAMES = ("new", "schemes", "agreement")
TURING_QUESTION = "Which of these dialogues did a machine write?"
SYSTEMS_QUESTION = "Which of these dialogues is the better negotiation?"
# One editor's text would overwrite another's, and one ruling another.
ONE_PERSON = (Queue.Kind.POST_EDIT, Queue.Kind.ADJUDICATE)
_NOTHING: dict[str, str] = {
    Queue.Kind.VERIFY: "No dialogue that passes the filter has a proposed label to verify.",
    Queue.Kind.ADJUDICATE: "Nothing is in dispute under these schemes.",
    Queue.Kind.COMPARE: "Each side needs a dialogue that passes its filter and not the other's.",
}


def create_queue(
    corpus: Corpus,
    name: str,
    kind: str,
    *,
    schemes: Sequence[Scheme] = (),
    annotators: Iterable[User] = (),
    selection: Selection | None = None,
    overlap: int = 1,
    guidelines: str = "",
    rival: Corpus | None = None,
    question: str = "",
    turing: bool = False,
) -> Queue:
    """An open queue with its items. For presets, see `annotation.schemes.catalogue.adopt`."""
    _check_name(name)
    people = _members(corpus, annotators)
    if kind == Queue.Kind.POST_EDIT:
        schemes = [adopt(corpus, preset(FLAGS))]
    elif kind == Queue.Kind.COMPARE:
        schemes, question = [], question or (TURING_QUESTION if turing else SYSTEMS_QUESTION)
    else:
        _check_schemes(corpus, kind, schemes)
    queue = Queue(
        project=corpus.project,
        corpus=corpus,
        rival=rival,
        name=name,
        kind=Queue.Kind(kind),
        scheme_ids=list(dict.fromkeys(scheme.pk for scheme in schemes)),
        selection=(selection or Selection()).to_json(),
        overlap=1 if kind in ONE_PERSON else overlap,
        guidelines=guidelines,
        question=question,
        turing=turing,
    )
    if not (items := new_items(queue)):
        raise InputError(_NOTHING.get(kind, "No dialogue passes the filter with a turn to judge."))
    try:
        with transaction.atomic():
            queue.save()
            Annotator.objects.bulk_create(Annotator(queue=queue, user=user) for user in people)
    except IntegrityError:
        raise InputError(f"There is already a queue named “{name}”.") from None
    for batch in batches(items, 1000):
        Item.objects.bulk_create(batch)
    return queue


def free_name(corpus: Corpus, kind: str) -> str:
    taken = set(corpus.project.queues.values_list("name", flat=True))
    stem = f"{slugify(corpus.name)[:60] or 'corpus'}-{kind}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def top_up(queue: Queue) -> int:
    """Add what has come to fit the selection since: new dialogues, proposals or disputes."""
    before = queue.items.count()
    items = new_items(queue)
    with transaction.atomic():
        lock(queue)
        if queue.items.count() != before:
            return 0
        return len(Item.objects.bulk_create(items, batch_size=1000))


@transaction.atomic
def revise(
    queue: Queue,
    *,
    annotators: Iterable[User],
    guidelines: str,
    lease_minutes: int,
    overlap: int = 1,
) -> None:
    """Someone who is taken off keeps their finished work, and gives back the rest."""
    lock(queue)
    people = _members(queue.corpus, annotators)
    queue.annotators.exclude(user__in=people).delete()
    queue.leases.filter(state=Lease.State.HELD).exclude(user__in=people).update(
        state=Lease.State.RELEASED
    )
    for user in people:
        join(queue, user)
    overlap = 1 if queue.kind in ONE_PERSON else overlap
    if overlap != queue.overlap:
        done = queue.leases.filter(state=Lease.State.DONE, purpose=Purpose.WORK)
        full = done.values("item").annotate(n=Count("pk")).filter(n__gte=overlap).values("item")
        queue.items.update(complete=False)
        queue.items.filter(pk__in=full).update(complete=True)
    queue.overlap, queue.guidelines, queue.lease_minutes = overlap, guidelines, lease_minutes
    queue.save(update_fields=["overlap", "guidelines", "lease_minutes"])


def join(queue: Queue, user: User) -> None:
    Annotator.objects.get_or_create(queue=queue, user=user)


def set_state(queue: Queue, state: Queue.State) -> None:
    """Paused, it hands out nothing new. Closed, it takes no more answers either."""
    queue.state = state
    queue.save(update_fields=["state"])


def is_untouched(queue: Queue) -> bool:
    return not Action.objects.filter(lease__queue=queue).exists()


@transaction.atomic
def delete(queue: Queue) -> None:
    lock(queue)
    if not is_untouched(queue):
        raise InputError("Work has been done in this queue. Close it instead.")
    queue.delete()


def lock(queue: Queue) -> None:
    """Makes those who count and hand out this queue's items take turns."""
    Queue.objects.select_for_update().only("pk").get(pk=queue.pk)


def staff_for(corpus: Corpus) -> list[User]:
    """Those who may annotate in the corpus's project."""
    members = User.objects.filter(
        memberships__project=corpus.project_id,
        memberships__role__in=[Role.ANNOTATOR, Role.RESEARCHER],
    )
    return list(members.distinct().order_by("username"))


def _members(corpus: Corpus, users: Iterable[User]) -> list[User]:
    people, staff = list(dict.fromkeys(users)), staff_for(corpus)
    for user in people:
        if user not in staff:
            raise InputError(f"{user} is not an annotator or a researcher of this project.")
    return people


def _check_name(name: str) -> None:
    try:
        validate_slug(name)
    except ValidationError:
        raise InputError("A queue's name has only letters, digits, - and _.") from None
    if name in RESERVED_NAMES:
        raise InputError(f"“{name}” is the address of another page. Choose another name.")


def _check_schemes(corpus: Corpus, kind: str, schemes: Sequence[Scheme]) -> None:
    if not schemes:
        raise InputError("Choose at least one scheme.")
    for scheme in schemes:
        if scheme.corpus_id != corpus.pk:
            raise InputError(f"The scheme “{scheme}” does not belong to the corpus “{corpus}”.")
        if scheme.type == Scheme.Type.VECTOR:
            raise InputError(f"“{scheme}” holds a model's scores, which people do not give.")
        if kind == Queue.Kind.RATE and scheme.type != Scheme.Type.ORDINAL:
            raise InputError(f"“{scheme}” is not a scale. Use a Label queue for it.")
        if not scheme.options:
            raise InputError(f"The scheme “{scheme}” has no labels yet.")
