"""Realisers: from a move to the words that say it."""
