"""What lets a live study do without its wizard: a gate for readings and a ranker for replies."""
