"""Embeddings kept on disk, so that no text is embedded twice by one model.

The file is SQLite, which lets jobs share it and survives a kill at any moment. It holds each text's
hash and not the text.
"""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np

from agents.embedding import Embedder, Vectors
from agents.errors import InputError

# The most work that a crash can lose, in texts.
_COMMIT_EVERY = 256
# A name can come to mean other weights, so a model is also known by its vector for this text.
_PROBE = "I could go down to 40 if you collect it today. Would that suit you?"
# Other hardware or precision moves a vector by less than this.
_SAME_MODEL = 0.998
_FLOAT = np.dtype("<f4")
_TABLES = """
CREATE TABLE IF NOT EXISTS models (id INTEGER PRIMARY KEY, name TEXT NOT NULL, probe BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS vectors (
    model INTEGER NOT NULL, text BLOB NOT NULL, vector BLOB NOT NULL, UNIQUE (model, text)
);
"""


class CachedEmbedder:
    """`embedded` and `reused` count the distinct texts of each call."""

    def __init__(self, embedder: Embedder, path: Path) -> None:
        self._embedder, self.path, self.name = embedder, path, embedder.name
        self.embedded = self.reused = 0

    def embed(self, texts: Sequence[str]) -> Vectors:
        keys = {text: hashlib.sha256(text.encode(errors="replace")).digest() for text in texts}
        found: dict[str, Vectors] = {}
        with self._opened() as (database, model):
            for text, key in keys.items():
                query = "SELECT vector FROM vectors WHERE model = ? AND text = ?"
                if row := database.execute(query, (model, key)).fetchone():
                    found[text] = np.frombuffer(row[0], _FLOAT)
            self.reused += len(found)
            # Texts of one length make batches with little padding.
            missing = sorted((text for text in keys if text not in found), key=len)
            for start in range(0, len(missing), _COMMIT_EVERY):
                some = missing[start : start + _COMMIT_EVERY]
                found.update(zip(some, self._embedder.embed(some), strict=True))
                rows = [(model, keys[text], found[text].astype(_FLOAT).tobytes()) for text in some]
                with database:
                    database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
                self.embedded += len(some)
        return np.array([found[text] for text in texts], dtype=np.float32)

    @cached_property
    def _probe(self) -> Vectors:
        return self._embedder.embed([_PROBE])[0].astype(_FLOAT)  # type: ignore[no-any-return]

    @contextmanager
    def _opened(self) -> Iterator[tuple[sqlite3.Connection, int]]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database:
                database.executescript(_TABLES)
                yield database, self._model_in(database)
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"The cache of embeddings cannot be used: {error}. It is safe to delete "
                f"{self.path}, which is then made again."
            ) from None

    def _model_in(self, database: sqlite3.Connection) -> int:
        probe = self._probe
        with database:
            database.execute("BEGIN IMMEDIATE")
            known = database.execute("SELECT id, probe FROM models WHERE name = ?", (self.name,))
            for number, blob in known.fetchall():
                other = np.frombuffer(blob, _FLOAT)
                if other.shape == probe.shape and other @ probe >= _SAME_MODEL:
                    return int(number)
            added = "INSERT INTO models (name, probe) VALUES (?, ?)"
            return database.execute(added, (self.name, probe.tobytes())).lastrowid or 0
