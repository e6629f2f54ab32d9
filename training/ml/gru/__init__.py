"""Training and evaluation of the end-to-end GRU negotiator."""
