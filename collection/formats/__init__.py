"""Reads the files that people bring, and writes the dialogue file."""
