"""From corpus to model."""
