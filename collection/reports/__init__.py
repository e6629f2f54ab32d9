"""The study report: how the conditions differ, in the games and in the questionnaires."""
