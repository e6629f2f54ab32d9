"""Agents: what a side does next."""
