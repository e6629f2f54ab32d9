import pytest

from agents.dialogue import Act, Dialogue, Outcome, Turn
from collection.store.staging import Credit, add_all

AGENT = {"source": "rule", "label_sources": {"acts": "rule"}}
OFFER, ACCEPT, REJECT = (Act("Offer", "Salary", "90,000 USD"),), (Act("Accept"),), (Act("Reject"),)


@pytest.fixture
def corpus(project):
    dialogues = [
        Dialogue(
            "signed",
            (
                Turn("candidate", "Ninety thousand, and a car.", OFFER, meta=AGENT),
                Turn("employer", "Fine. Meet me at the CAFÉ.", ACCEPT),
                Turn("employer", event="sign"),
            ),
            outcome=Outcome("deal", {"Salary": "90,000 USD"}),
            labels={"mood": ["warm"]},
            meta={"condition": "biased"},
        ),
        Dialogue(
            "refused",
            (
                Turn("candidate", "Is 100% of ninety too much?", (Act("Query"),), meta=AGENT),
                Turn("employer", "No car <script>alert(1)</script>", REJECT),
            ),
            outcome=Outcome("no_deal"),
            meta={"condition": "natural"},
        ),
        Dialogue("pretend", (Turn("employer", "A car!", OFFER),), meta={"source": "simulation"}),
    ]
    return add_all(project, "jobs", dialogues, credits=[Credit("Our lab", "CC0")])[0]


@pytest.fixture
def staff(client, researcher):
    client.force_login(researcher)
    return client
