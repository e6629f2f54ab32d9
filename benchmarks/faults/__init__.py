"""Simulated people at work while the servers crash: `python -m benchmarks.faults`."""
