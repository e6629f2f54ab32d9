"""Agents for the division game."""
