"""Watching a study run: its figures, its chats and its participants."""
