"""From a corpus to an entry in the project's list of models."""
