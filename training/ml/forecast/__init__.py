"""Learning to see a breakdown coming: the paper's grid, and the calibrated forecaster."""
