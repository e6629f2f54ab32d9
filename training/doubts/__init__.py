"""Finds the labels that are most likely wrong, and has them verified."""
