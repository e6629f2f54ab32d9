"""Label schemes: the presets, those that researchers make, and the values that fit them."""
