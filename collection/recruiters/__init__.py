"""Bringing workers in from recruiting platforms, handing them back, and paying them."""
