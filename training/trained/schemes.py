"""Which of a corpus's or a snapshot's labels a classifier can learn."""

from agents.errors import InputError
from agents.games.domain import unknown_name
from collection.models import Corpus, Scheme
from training.exports.schemes import chosen_scheme
from training.models import Snapshot

LEARNABLE = (Scheme.Type.ACTS, Scheme.Type.SET, Scheme.Type.SINGLE)


def snapshot_scheme(snapshot: Snapshot, key: str | None) -> str:
    return chosen_scheme(snapshot.facts, key, units=[Scheme.Unit.TURN], types=LEARNABLE).key


def learnable_in(snapshot: Snapshot) -> dict[str, str]:
    """Titles by key. The scheme that was balanced comes first."""
    schemes = snapshot.facts["schemes"]
    balanced = snapshot.facts["balance"].get("scheme")
    return {
        scheme["key"]: scheme["title"]
        for scheme in sorted(schemes, key=lambda scheme: scheme["key"] != balanced)
        if scheme["unit"] == Scheme.Unit.TURN and scheme["type"] in LEARNABLE
    }


def learnable_schemes(corpus: Corpus) -> list[Scheme]:
    """The corpus's intents come first."""
    schemes = corpus.schemes.filter(unit=Scheme.Unit.TURN, type__in=LEARNABLE).order_by("key")
    labelled = [scheme for scheme in schemes if scheme.labels.filter(standing=True).exists()]
    return sorted(labelled, key=lambda s: (s.key != Scheme.ACTS, not s.key.startswith("intent")))


def scheme_of(corpus: Corpus, key: str | None) -> Scheme:
    """The named scheme. By default it is the corpus's intents, or else its only scheme."""
    schemes = {scheme.key: scheme for scheme in learnable_schemes(corpus)}
    if not schemes:
        raise InputError(f"No turn of “{corpus.name}” has a label to learn. Label some first.")
    if key is None:
        key = next(iter(schemes))
        if len(schemes) > 1 and key != Scheme.ACTS and not key.startswith("intent"):
            raise InputError(
                f"“{corpus.name}” has no intents. Name a scheme: {', '.join(schemes)}."
            )
    if key not in schemes:
        raise InputError(unknown_name(f"turn-level scheme of “{corpus.name}”", key, schemes))
    return schemes[key]
