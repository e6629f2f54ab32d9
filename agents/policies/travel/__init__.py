"""The agents of the travel game."""
