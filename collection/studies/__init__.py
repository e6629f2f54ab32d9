"""Studies: their design, and the way that a worker takes through one."""
