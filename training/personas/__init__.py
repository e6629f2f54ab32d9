"""Persona extraction as a job, with its page."""
