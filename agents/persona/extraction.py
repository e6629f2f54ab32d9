"""The persona extraction module of "TRIP Negotiator": noun phrases, their parts, and sentiment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from spacy.tokens import Doc, Token

from agents.embedding import Embedder
from agents.games.travel.catalogue import Package
from agents.persona.persona import Persona, Taste, accumulated
from agents.persona.sentiment import Leaning, Sentiment
from agents.understanding.division.extras import pipeline_name
from agents.understanding.division.syntax import pipeline
from agents.understanding.words import MAX_CHARACTERS

# The least cosine between a noun phrase and one of a part's names.
MATCH = 0.7
# The least leaning that is a taste.
LEANS = 0.5
# A phrase that is nearer to one of these than to any part is about the trip as a whole.
_WHOLE = ("package", "trip", "tour", "price", "offer")
# Models take "tell me about the spa" for wanting it.
_ENQUIRIES = {"tell", "say", "explain", "describe", "know", "wonder", "detail", "information"}


@dataclass(frozen=True, slots=True)
class _Phrase:
    """`core` is without its determiner."""

    text: str
    core: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Extractor:
    embedder: Embedder
    sentiment: Sentiment

    def personas(self, talks: Sequence[tuple[Package, Sequence[str]]]) -> list[list[Persona]]:
        """For each package and its traveler's turns, the persona after each turn."""
        texts = (text[:MAX_CHARACTERS] for _, turns in talks for text in turns)
        docs = pipeline(pipeline_name()).pipe(texts)
        mentions = [
            self._mentions(package, [list(_phrases(doc)) for doc in islice(docs, len(turns))])
            for package, turns in talks
        ]
        pairs = [(p.sentence, p.text) for talk in mentions for turn in talk for _, p in turn]
        leanings = iter(self.sentiment.leanings(pairs))
        return [
            accumulated([_taste(part, next(leanings)) for part, _ in turn] for turn in talk)
            for talk in mentions
        ]

    def _mentions(
        self, package: Package, turns: list[list[_Phrase]]
    ) -> list[list[tuple[str, _Phrase]]]:
        """For each turn, the phrases that name an amenity or a service, and its name."""
        parts = (*package.services, *package.amenities)
        others = (*_WHOLE, f"{package.name} package", *(part.name for part in package.aspects))
        names: dict[str, str | None] = dict.fromkeys(name.lower() for name in others)
        names |= {word.lower(): part.name for part in parts for word in part.synonyms}
        names |= {part.name.lower(): part.name for part in parts}
        cores = list(dict.fromkeys(phrase.core for turn in turns for phrase in turn))
        vectors, owners = self.embedder.embed([*names, *cores]), list(names.values())
        cosines = vectors[len(names) :] @ vectors[: len(names)].T
        matched = {
            core: owner
            for core, row in zip(cores, cosines, strict=True)
            if row.max() >= MATCH and (owner := owners[row.argmax()])
        }
        return [[(matched[p.core], p) for p in turn if p.core in matched] for turn in turns]


def _phrases(doc: Doc) -> Iterator[_Phrase]:
    for chunk in doc.noun_chunks:
        words = [token.text_with_ws for token in chunk if token.pos_ not in ("DET", "PRON")]
        if (core := "".join(words).strip().lower()) and not _is_asked_about(chunk.root):
            yield _Phrase(chunk.text, core, chunk.sent.text)


def _is_asked_about(noun: Token) -> bool:
    for head in noun.ancestors:
        if head.lemma_.lower() in _ENQUIRIES:
            return True
        if head.pos_ in ("VERB", "AUX"):
            break
    return False


def _taste(part: str, leaning: Leaning) -> Taste:
    strongest = max(leaning)
    if strongest < LEANS:
        return Taste(part, None, 1 - strongest)
    return Taste(part, leaning.likes > leaning.dislikes, abs(leaning.likes - leaning.dislikes))
