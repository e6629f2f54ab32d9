"""The site that the apps stand on: settings, projects, jobs and the command line."""

from negolab.api import load_corpus, load_snapshot

__all__ = ["load_corpus", "load_snapshot"]
