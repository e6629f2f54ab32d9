"""Simulated workers, who pilot a study from its link to its completion code."""
