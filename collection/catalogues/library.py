"""Finding and saving a project's catalogues."""

from agents.errors import InputError
from agents.games.domain import unknown_name
from agents.games.travel.catalogue import BUILT_IN, Catalogue, built_in_catalogue
from collection.models import SavedCatalogue
from negolab.models import Project


def catalogue_names(project: Project) -> list[str]:
    return [BUILT_IN, *project.catalogues.order_by("name").values_list("name", flat=True)]


def catalogue_named(project: Project, name: str) -> Catalogue:
    if name == BUILT_IN:
        return built_in_catalogue()
    if saved := project.catalogues.filter(name=name).first():
        return saved.catalogue
    raise InputError(unknown_name("catalogue", name, catalogue_names(project)))


def save_catalogue(project: Project, catalogue: Catalogue, *, replace: bool) -> SavedCatalogue:
    if catalogue.name.casefold() == BUILT_IN:
        raise InputError(f"“{BUILT_IN}” is the built-in catalogue. Give yours another name.")
    definition = catalogue.to_json()
    saved, new = project.catalogues.get_or_create(
        name=catalogue.name, defaults={"definition": definition}
    )
    if not new:
        if not replace:
            raise InputError(
                f"This project already has a catalogue named “{saved.name}”. "
                "Choose another name, or tick “Replace”."
            )
        saved.definition = definition
        saved.save()
    return saved
