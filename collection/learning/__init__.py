"""A study that learns while it runs. `training.rounds` does the training."""
