"""The rules that read free text in the travel game."""
