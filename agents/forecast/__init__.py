"""Forecasts of a breakdown, from the messages so far and one side's own view."""

# The kind of model, and what stands in its manifest in place of a scheme.
FORECASTER, BREAKDOWN = "forecaster", "breakdown"
# The figures that lead a report are those after this many messages.
EARLY = 4
