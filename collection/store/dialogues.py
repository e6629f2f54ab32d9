"""Moves dialogue records into and out of the tables.

Provenance travels in a record's `meta`; docs/dialogue-file.md lists the keys.
"""

from collection.store.loading import STANDING, load_dialogue, load_dialogues
from collection.store.saving import Saved, save_dialogues

__all__ = ["STANDING", "Saved", "load_dialogue", "load_dialogues", "save_dialogues"]
