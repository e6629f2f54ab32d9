"""The job that retrains a running study."""
