import json
import sys
from typing import Any

from negolab.management.base import NegolabCommand
from negolab.upkeep.doctor import examine


class Command(NegolabCommand):
    help = "Say what is missing or unsafe in this installation. It fails if there is a problem."
    uses_project = False

    def handle(self, *args: Any, **options: Any) -> None:
        """Without the usual set-up, which would stop at the first thing that is wrong."""
        findings = examine()
        sound = all(finding.level != "problem" for finding in findings)
        if options["json"]:
            report = {"ok": sound, "findings": [finding._asdict() for finding in findings]}
            self.stdout.write(json.dumps(report))
        else:
            for level, topic, message in findings:
                self.stdout.write(f"{level:<8} {topic:<10} {message}")
        if not sound:
            sys.exit(1)
