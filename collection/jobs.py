"""Declares the kinds of job that the collection's rooms run."""

import collection.recruiters.jobs  # noqa: F401
