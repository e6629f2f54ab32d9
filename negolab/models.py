"""Gathers the site's models for Django."""

from negolab.jobs.models import Job
from negolab.projects.models import Membership, Project, Role, User
from negolab.trained import TrainedModel

__all__ = ["Job", "Membership", "Project", "Role", "TrainedModel", "User"]
