"""Gathers the site's models for Django."""

from negolab.projects.models import Membership, Project, Role, User
from negolab.trained import TrainedModel

__all__ = ["Membership", "Project", "Role", "TrainedModel", "User"]
