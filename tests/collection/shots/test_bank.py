"""The shot bank, through its pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.games import game_of
from agents.llm.shots import built_in_bank
from agents.synthesis.prompts import slots_of
from agents.synthesis.record import plan_in
from collection.models import Revision, Turn
from collection.shots.bank import MAX_BYTES, bank_of
from collection.synthesis.making import synthesize
from collection.synthesis.orders import Order

BANK = "/p/default/synthesis/shots/"
BID = f"{BANK}steps/bid/"
AS_IN_THE_PAPER = """Prompt for one intent

[Task Description] You sell the *Moon Tour* for \\$900.

[Summary] They want less. The traveler says "Too much." Then you will say "Make it \\$800".

[Task Description] You sell another. [Summary] The same.
Then you will say < generated\\_response>
"""


@pytest.fixture
def staff(client, researcher):
    client.force_login(researcher)
    return client


def upload(staff, name, data, step=""):
    return staff.post(BANK, {"file": SimpleUploadedFile(name, data), "step": step}, follow=True)


def test_a_step_is_edited_and_restored(staff, project):
    form = {"task": "Haggle.", "summary": "Offer {price}.", "shots": "Say {price}?\r\n\r\n{prize}!"}
    refused = staff.post(BID, form)
    assert "Line 3: Unknown slot “prize”. Did you mean “price”?" in refused.text
    assert "{prize}!" in refused.text
    assert "at least one shot" in staff.post(BID, form | {"shots": " "}).text
    page = staff.post(BID, form | {"shots": "<b>{price}</b>?"}, follow=True).text
    assert bank_of(project)["bid"].shots == ("<b>{price}</b>?",)
    assert "&lt;b&gt;$" in page
    staff.post(BID, {"restore": ""})
    assert not project.prompts.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_bank_loads_again_with_its_changes(staff, project, encoding):
    text = staff.get(f"{BANK}download/").text.replace("Would you take {price}", "¿Qué tal {price}")
    page = upload(staff, "shots.yaml", text.replace("\n", "\r\n").encode(encoding)).text
    assert f"Loaded {len(built_in_bank())} steps." in page
    assert [saved.step for saved in project.prompts.all()] == ["bid"]
    assert "¿Qué tal {price} for the whole package?" in bank_of(project)["bid"].shots


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ask: [Well]\nbids: [Hi]", "line 2, bids: Unknown step “bids”. Did you mean “bid”?"),
        (b"bid:\n  shots:\n    - For {cost}", "line 3, bid.shots[1]: Unknown slot “cost”."),
        (b"bid:\n  - {price} then", "line 2: not valid YAML"),
        (b"bid:\n  speaker: agent", "line 2, bid.speaker: This step is always the traveler"),
        (b"just words", "must list steps"),
        (b"#" * (MAX_BYTES + 1), "larger than 1 MB"),
        (AS_IN_THE_PAPER.encode(), "Choose the step it is for."),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_whole(staff, project, data, message):
    assert message in upload(staff, "mine.txt", data).text
    assert not project.prompts.exists()


def test_a_prompt_from_the_paper_is_shown_as_it_stands(staff, project):
    upload(staff, "a2.txt", AS_IN_THE_PAPER.encode(), "bid")
    (shot,) = bank_of(project)["bid"].whole
    assert (shot.task, shot.utterance) == ("You sell the Moon Tour for $900.", "Make it $800.")
    page = staff.get(BID).text
    assert page.count("Make it $800.") == 1
    assert "You sell the Moon Tour for $900. They want less." in page


def test_post_edits_that_are_grounded_become_shots_once(staff, project):
    report = synthesize(project, Order("c", 12, 0))
    turns = Turn.objects.filter(meta__plan__step="propose_add").order_by("pk")[:2]
    for turn, ending in zip(turns, ("in all", "and a free yacht"), strict=True):
        slots = slots_of(plan_in(turn.meta), game_of("travel", turn.dialogue.scenario))
        for text in ("A first try.", f"Fancy adding {slots['add']}, at {slots['price']} {ending}?"):
            Revision.objects.create(turn=turn, text=text, source="human", author="anna")
    for told in ("Added 1 of 2", "Added 0 of 2"):
        page = staff.post(f"{BANK}post-edits/", {"corpus": report["corpus_id"]}, follow=True)
        assert told in page.text
    *own, added = bank_of(project)["propose_add"].shots
    assert added == "Fancy adding {add}, at {price} in all?"
    assert tuple(own) == built_in_bank()["propose_add"].shots
