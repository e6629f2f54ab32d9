"""Learns the gate and the ranker of `agents.automation` from what wizards decided."""
