"""Parts of study files for pilots, and the command that runs one."""

import io
import json

from django.core.management import call_command

BIASED = {"name": "biased", "chat": {"agent": {"solicit": True, "rephrase": True}}}
QUESTIONS = {
    "check": [
        {"text": "Your aim?", "options": ["A chat", "A <good> deal"], "answer": "A <good> deal"}
    ],
    "questionnaires": [
        {"name": "game", "when": "each_game", "items": [{"name": "fair", "text": "It was fair."}]},
        {
            "name": "exit",
            "items": [
                {"name": "country", "text": "Where?", "type": "choice", "options": ["Here", "Far"]},
                {
                    "name": "age",
                    "text": "Age?",
                    "type": "choice",
                    "options": list("abcdefghijklmn"),
                },
                {"name": "why", "text": "Why?", "type": "text"},
            ],
        },
    ],
}
# One issue on which both sides gain, so that a game takes a few turns.
ERRAND = {
    "name": "errand",
    "roles": ["buyer", "seller"],
    "issues": [{"name": "Delivery", "values": ["Monday", "Friday"]}],
    "scorecards": [
        {"name": "buyer", "role": "buyer", "points": {"Delivery": {"Monday": 10, "Friday": 4}}},
        {"name": "seller", "role": "seller", "points": {"Delivery": {"Monday": 9, "Friday": 5}}},
    ],
}


def simulate(study, *options):
    out = io.StringIO()
    call_command("simulate", study.slug, "--json", *options, stdout=out)
    return json.loads(out.getvalue())
