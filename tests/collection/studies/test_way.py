"""The worker's way from link to code, through the pages."""

import pytest

from collection import demo
from collection.models import Chat, Stage, Study, WayOut
from tests.harness.visitor import Visitor

CHECK = [{"text": "Who are you?", "options": ["The employer", "A cat"], "answer": "The employer"}]
AFTER_EACH = {
    "name": "rapport",
    "when": "each_game",
    "items": [{"name": "warm", "text": "They were cold.", "high": 7, "reversed": True}],
}
AT_END = {
    "name": "about",
    "items": [
        {"name": "native", "text": "Native speaker?", "type": "choice", "options": ["Yes", "No"]},
        {"name": "more", "text": "Anything else?", "type": "text", "required": False},
    ],
}


def test_from_link_to_code_with_two_games(make_study):
    study = make_study(
        games=2,
        check=CHECK,
        questionnaires=[AT_END, AFTER_EACH],
        pay={"currency": "gbp", "base": "2.5", "bonus": {"per_point": "0.01", "above": 200}},
        codes={"completed": "ALLDONE"},
    )
    worker = Visitor(study)
    assert "May we keep your messages?" in worker.html
    assert "2.50 GBP" in worker.html
    worker.submit(consent="yes").submit(q1="The employer")
    assert worker.row.seats.get().token in worker.html

    assert "They were cold." in worker.end_game().html
    assert "1 of 2 games played" in worker.submit(q1="7").html
    assert "Game 2 of 2" in worker.submit().html
    worker.end_game().submit(q1="2").submit(q1="No")

    assert "may have been a program" in worker.html
    assert "ALLDONE" not in worker.html
    # No deal gives the employer 210 points, twice.
    assert worker.pay == {"base": ("2.50 GBP", "owed"), "bonus": ("0.20 GBP", "owed")}
    assert "ALLDONE" in worker.submit().html
    row = worker.row
    assert (row.way_out, row.holds_place, set(row.reached)) == ("completed", True, set(Stage))
    first, second = row.seats.order_by("pk").values_list("chat", flat=True)
    assert list(row.responses.order_by("pk").values_list("game", "dialogue", "answers")) == [
        (1, first, {"warm": 7}),
        (2, second, {"warm": 2}),
        (0, None, {"native": "No"}),
    ]


def test_the_demo_reaches_a_chat_in_two_clicks(project):
    list(demo.launch_presets(project))
    list(demo.launch_presets(project))
    for name, biased in [("job-natural", False), ("job-biased", True)]:
        seat = Visitor(f"/s/{name}/").start().row.seats.get()
        assert seat.speaker == "employer"
        assert seat.chat.setup["agent"]["solicit"] is biased
        assert seat.chat.setup["wizard"]["understand"] == "suggest"
        assert Study.objects.get(slug=name).versions.count() == 1


def test_a_wrong_check_gets_one_more_attempt_and_a_double_click_counts_once(make_study):
    worker = Visitor(make_study(check=CHECK)).submit(consent="yes")
    assert "Please answer this question" in worker.submit().html
    for _ in range(2):
        worker.post(stage="instructions", attempt="1", q1="A cat")
    assert "one more attempt" in worker.html
    assert worker.submit(q1="The employer").row.stage == Stage.GAME


def test_two_wrong_checks_ask_for_a_return(make_study):
    worker = Visitor(make_study(check=CHECK)).submit(consent="yes")
    worker.submit(q1="A cat").submit(q1="A cat")
    assert (worker.row.way_out, worker.row.holds_place) == (WayOut.FAILED_CHECK, False)
    assert "not a rejection" in worker.html


@pytest.mark.parametrize("answer", ["", "8", "seven"])
def test_a_bad_answer_is_refused_and_the_others_are_kept(make_study, answer):
    items = [*AFTER_EACH["items"], {"name": "why", "text": "Why?", "type": "text"}]
    worker = Visitor(make_study(questionnaires=[{"name": "q", "items": items}])).start().end_game()
    worker.submit(q1=answer, q2="<b>Because</b>")
    assert "&lt;b&gt;Because&lt;/b&gt;</textarea>" in worker.html
    assert not worker.row.responses.exists()


def test_a_resent_questionnaire_does_not_answer_the_next_one(make_study):
    study = make_study(questionnaires=[AFTER_EACH, AFTER_EACH | {"name": "again"}])
    worker = Visitor(study).start().end_game()
    for _ in range(2):
        worker.post(stage="questionnaire", questionnaire="1", q1="3")
    assert worker.row.responses.count() == 1


def test_only_the_current_step_is_accepted(make_study):
    worker = Visitor(make_study(conditions=[{"name": "pairs", "partner": "human"}]))
    worker.post(stage="instructions", attempt="1").post(stage="debrief")
    assert worker.row.stage == Stage.CONSENT
    worker.start().post(stage="waiting", text="hello?").post(stage="consent", consent="no")
    assert (worker.row.stage, worker.row.way_out) == (Stage.WAITING, "")
    assert worker.open(f"{worker.url}chat/").response.request["PATH_INFO"] == worker.url
    assert not Chat.objects.exists()


def test_nothing_gives_the_design_away_before_the_debrief(make_study):
    condition = {"name": "sneaky-arm", "chat": {"wizard": {"understand": "suggest"}}}
    item = {"name": "secret-item", "text": "Fine?", "dimension": "secret-dimension"}
    study = make_study(
        notes="secret-notes",
        conditions=[condition],
        debrief="A wizard helped.",
        questionnaires=[{"name": "secret-scale", "items": [item]}],
    )
    worker = Visitor(study)
    pages = [worker.html, worker.submit(consent="yes").html, worker.submit().html]
    pages += [worker.open(f"{worker.url}help/").html, worker.post("heartbeat/").html]
    pages += [worker.end_game().html]
    for word in ("sneaky", "secret-", "wizard", "suggest", "candidate-short-term"):
        assert word not in "".join(pages).lower()
    assert "A wizard helped." in worker.submit(q1="1").html


def test_texts_are_markdown_and_never_markup(make_study):
    text = "**Read** <script>x</script> [a](javascript:x) [ethics](https://example.org/e)"
    html = Visitor(make_study(consent=text)).html
    assert "<strong>Read</strong> &lt;script&gt;" in html
    assert 'href="javascript' not in html
    assert 'rel="noopener" href="https://example.org/e"' in html
