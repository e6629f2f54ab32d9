"""Gathers the site's models for Django."""

from negolab.accounts.models import SignInLink
from negolab.jobs.models import Job
from negolab.projects.models import Invitation, Membership, Project, Role, User
from negolab.rates import RateCount
from negolab.trained import TrainedModel

__all__ = [
    "Invitation",
    "Job",
    "Membership",
    "Project",
    "RateCount",
    "Role",
    "SignInLink",
    "TrainedModel",
    "User",
]
