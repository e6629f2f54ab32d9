"""Queues: who judges which dialogues, and how their work is taken in."""
