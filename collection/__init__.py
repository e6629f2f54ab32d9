"""From people and files to dialogues."""
