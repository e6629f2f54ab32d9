"""What Prolific should do with each of a study's completion codes."""

from dataclasses import dataclass
from typing import Any

from collection.models import Study, WayOut
from collection.studies.design import Design
from collection.studies.pay import PAID_IN_FULL, completion_code

# No code approves by itself: codes get passed around, and our record says who took part.
_REVIEWED = PAID_IN_FULL | {WayOut.WAS_REPORTED, WayOut.NO_PARTNER, WayOut.TIMED_OUT}
_TYPES = {
    WayOut.COMPLETED: "COMPLETED",
    WayOut.DECLINED: "NO_CONSENT",
    WayOut.FAILED_CHECK: "FAILED_ATTENTION_CHECK",
}


@dataclass(frozen=True, slots=True)
class ExitCode:
    way_out: WayOut
    code: str

    @property
    def reviewed(self) -> bool:
        return self.way_out in _REVIEWED

    def to_json(self) -> dict[str, Any]:
        action = {"action": "MANUALLY_REVIEW"}
        if not self.reviewed:
            action = {"action": "REQUEST_RETURN", "return_reason": f"{self.way_out.label}."}
        kind = _TYPES.get(self.way_out, "OTHER")
        return {"code": self.code, "code_type": kind, "actions": [action]}


def exit_codes(study: Study, design: Design) -> list[ExitCode]:
    return [ExitCode(way_out, completion_code(study, design, way_out)) for way_out in WayOut]
