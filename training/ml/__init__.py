"""Learners: plain functions from dialogues to a model folder. None of them needs Django."""
