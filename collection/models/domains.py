"""A project's own negotiation domains and catalogues."""

from django.db import models

from agents.games.domain import Domain
from agents.games.travel.catalogue import Catalogue
from negolab.fields import OrderedJSONField
from negolab.models import Project


class SavedDomain(models.Model):
    """Editable at any time: a study copies its domain in when it is launched."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="domains")
    name = models.CharField(max_length=200)
    definition = OrderedJSONField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="domain_named_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def domain(self) -> Domain:
        return Domain.model_validate(self.definition)


class SavedCatalogue(models.Model):
    """Replaceable at any time: a study or a synthesis job copies its catalogue in."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="catalogues")
    name = models.CharField(max_length=200)
    definition = OrderedJSONField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("project", "name", name="catalogue_named_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue.model_validate(self.definition)
