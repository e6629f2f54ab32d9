"""Writes a corpus or a snapshot in the formats that other programs read."""
