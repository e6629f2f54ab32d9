"""Synthesized corpora: the order, its job and its pages."""
