"""Synthesis: flows are planned first, and a writer puts each planned turn into words."""
