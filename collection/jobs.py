"""Declares the kinds of job that the collection's rooms run."""

import collection.corpora.jobs
import collection.recruiters.jobs
import collection.simulation.jobs
import collection.synthesis.jobs  # noqa: F401
