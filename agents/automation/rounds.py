"""When a study has enough new labels to learn again."""

# Rounds thin out as the labels grow, so that a large study does not train all the time.
_GROWTH = 0.1
# With fewer labels than this from people, a round draws its curve from the automatic ones.
FEWEST_BY_PEOPLE = 40


def is_due(labels: int, at_last_round: int, every: int) -> bool:
    return labels - at_last_round >= max(every, _GROWTH * at_last_round)
