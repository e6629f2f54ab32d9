"""Checks that a text says what it was meant to say. They are rules, and need no model."""
