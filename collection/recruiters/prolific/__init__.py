"""Prolific: entry and exit, signed links, and its API."""
