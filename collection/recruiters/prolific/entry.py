"""Coming from Prolific, and going back with a code."""

from collections.abc import Mapping, Sequence

from collection.models import Payout
from collection.recruiters.operator import prolific_app_url
from collection.recruiters.recruiter import Download, Ending, HandBack, Line, Visit, platform_id
from collection.studies.entry import Identity
from collection.studies.recruiter import RecruiterSetup

_PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")


class Prolific:
    title = "Prolific"
    approves = True

    def link(self, setup: RecruiterSetup, door: str) -> str:
        return door + "?" + "&".join(name + "={{%" + name + "%}}" for name in _PARAMETERS)

    def identify(self, setup: RecruiterSetup, visit: Visit) -> Identity:
        values: Mapping[str, object] = visit.query
        if setup.prolific.signed:
            from collection.recruiters.prolific.signatures import signed_values

            values = signed_values(visit, setup.prolific.workspace)
        worker, study, session = (platform_id(values, name, self.title) for name in _PARAMETERS)
        return Identity(
            "prolific", worker, {"submission": session, "task": session, "study": study}
        )

    def hand_back(self, setup: RecruiterSetup, ending: Ending) -> HandBack:
        return HandBack(
            "One step is left: go back to Prolific, which takes your code from this link.",
            "Return to Prolific",
            completion_url(ending.code),
        )

    def payout_file(self, payout: Payout, lines: Sequence[Line]) -> Download:
        return Download("txt", bonus_lines(lines) + "\n")


def completion_url(code: str) -> str:
    return f"{prolific_app_url()}/submissions/complete?cc={code}"


def bonus_lines(lines: Sequence[Line]) -> str:
    """For the website and the API alike: no header, and decimal amounts, never cents."""
    return "\n".join(f"{line['worker_id']},{line['amount']}" for line in lines)
