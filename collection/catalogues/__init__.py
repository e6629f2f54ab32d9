"""A project's catalogues for the travel game."""
