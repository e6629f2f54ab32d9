"""The benchmarks of a study that learns while it runs."""
