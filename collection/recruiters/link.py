"""A plain link with a code: for CloudResearch, SONA, a classroom or a mailing list."""

import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import quote

from agents.errors import InputError
from collection.models import Payout
from collection.recruiters.recruiter import Doorstep, Download, Ending, HandBack, Line, Visit
from collection.studies.entry import Identity
from collection.studies.recruiter import RecruiterSetup
from negolab.spreadsheets import csv_text

_LONGEST_ID = 200
# Everyone whose link still held a placeholder would share one record.
_PLACEHOLDER = re.compile(r"^%.*%$|^\[.*\]$|^<.*>$|[{}]|^THEIR_ID$")


class Link:
    title = "Plain link"
    approves = False

    def link(self, setup: RecruiterSetup, door: str) -> str:
        named = setup.link.id_parameter and not setup.link.id_question
        return f"{door}?{setup.link.id_parameter}=THEIR_ID" if named else door

    def identify(self, setup: RecruiterSetup, visit: Visit) -> Identity | Doorstep | None:
        name = setup.link.id_parameter
        if not name:
            return None
        given = " ".join(unicodedata.normalize("NFKC", visit.query.get(name, "")).split())
        if given and not _PLACEHOLDER.search(given):
            if len(given) > _LONGEST_ID or not given.isprintable():
                raise InputError(f"An ID has up to {_LONGEST_ID} ordinary characters.")
            return Identity("link", given)
        if setup.link.id_question:
            return Doorstep("recruiters/ask_id.html", {"link": setup.link})
        raise InputError(f"Your link has no {name}. Open this study from where you found it.")

    def hand_back(self, setup: RecruiterSetup, ending: Ending) -> HandBack | None:
        url = setup.link.return_url
        # An address that carries no code cannot tell one way out from another, and grants credit.
        if not url or not (ending.earned or "{code}" in url):
            return None
        worker_id = ending.identity.worker_id if ending.identity else ""
        url = url.replace("{code}", ending.code).replace("{id}", quote(worker_id, safe=""))
        return HandBack("One step is left: go back, so that your part is recorded.", "Finish", url)

    def payout_file(self, payout: Payout, lines: Sequence[Line]) -> Download:
        rows = [(n["worker_id"], n["pseudonym"], n["amount"], payout.currency) for n in lines]
        return Download("csv", csv_text([("id", "pseudonym", "amount", "currency"), *rows]))
