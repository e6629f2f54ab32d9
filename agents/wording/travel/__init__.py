"""Template wording for the travel game, for any catalogue."""
