"""Freezes part of a corpus, split and balanced, under a hash."""
