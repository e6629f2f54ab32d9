"""Saving a project's domains, and finding the deals that were reached in them."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from agents.dialogue import Terms
from agents.errors import InputError
from agents.games import GAMES, job_candidate
from agents.games.domain import Domain
from agents.games.genius import FoundDomain
from collection.domains.reading import domains_in
from collection.formats.limits import MEGABYTE, megabytes
from collection.models import Dialogue, SavedDomain, Source
from negolab.models import Project

UPLOAD_BYTES = 20 * MEGABYTE
PLOTTED_DEALS = 5000


def save_domain(project: Project, domain: Domain, over: SavedDomain | None = None) -> SavedDomain:
    """Add the domain to the project, or write it `over` one that is there."""
    # A study's condition names either a game or a domain.
    if domain.name in GAMES:
        raise InputError(f"“{domain.name}” is the name of a built-in game. Choose another.")
    saved = SavedDomain(pk=over.pk if over else None, project=project, name=domain.name)
    saved.definition = domain.to_json()
    try:
        with transaction.atomic():
            saved.save()
    except IntegrityError:
        raise InputError(f"This project already has a domain named “{domain.name}”.") from None
    return saved


def upload_domains(
    project: Project,
    uploads: Sequence["UploadedFile[bytes]"],
    *,
    name: str = "",
    replace: bool = False,
) -> list[tuple[FoundDomain, SavedDomain | None]]:
    """Save each playable domain in these files. If it raises InputError, none was saved."""
    found = _read(uploads)
    if not any(each.domain for each in found):
        raise InputError("\n".join(each.refusal for each in found))
    if name and len(found) > 1:
        raise InputError(f"These files hold {len(found)} domains, so leave the name empty.")

    def save(domain: Domain) -> SavedDomain:
        named = domain.model_copy(update={"name": name or domain.name})
        over = project.domains.filter(name=named.name).first() if replace else None
        return save_domain(project, named, over)

    with transaction.atomic():
        return [(each, save(each.domain) if each.domain else None) for each in found]


def _read(uploads: Sequence["UploadedFile[bytes]"]) -> list[FoundDomain]:
    if sum(upload.size or 0 for upload in uploads) > UPLOAD_BYTES:
        raise InputError(f"The upload is larger than {megabytes(UPLOAD_BYTES)}, the limit.")
    with tempfile.TemporaryDirectory() as folder:
        for upload in uploads:
            try:
                with (Path(folder) / Path(upload.name or "").name).open("xb") as file:
                    file.writelines(upload.chunks())
            except FileExistsError:
                raise InputError(f"Two files are named {upload.name}. Zip their folders.") from None
            except (OSError, ValueError):
                raise InputError(
                    f"{upload.name} cannot be stored. Give it a plainer name."
                ) from None
        return domains_in(Path(folder), "")


def deals_in(project: Project, domain: Domain, *, built_in: bool) -> dict[str, list[Terms]]:
    """The latest deals that were played with this domain's two scorecards, as chart series."""
    dialogues = Dialogue.objects.usable(simulated=True).filter(
        corpus__project=project, status=Dialogue.Status.DEAL, game="job" if built_in else "issues"
    )
    if not built_in:
        dialogues = dialogues.filter(scenario__name=domain.name)
    rows = dialogues.order_by("-pk").values_list("source", "outcome", "scenario__scorecards")
    wanted = {card.name for card in domain.scorecards}
    usual = {card.name for card in job_candidate().using().scorecards}
    deals: dict[str, list[Terms]] = {"Deals": [], "Simulated deals": []}
    for source, outcome, cards in rows[:PLOTTED_DEALS]:
        played = {card["name"] for card in cards} if cards else usual
        if played == wanted and outcome.get("terms"):
            deals["Simulated deals" if source == Source.SIMULATION else "Deals"].append(
                outcome["terms"]
            )
    return deals
