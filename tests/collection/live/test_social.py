"""Social wording in live chats: memory across games, labels, and what a wizard may change."""

import json

import pytest
from django.core.management import CommandError, call_command

from agents.errors import InputError
from agents.games.division import share_of
from agents.wording.social.repertoire import built_in_text
from collection import demo
from collection.live import messages
from collection.live.deadlines import keep_deadlines
from collection.live.log import ChatLog
from collection.live.social import earlier_games
from collection.models import Label, Stage, Step, Study
from collection.studies import progress, waiting
from collection.studies.design import design_of
from collection.studies.studyfile import design_text, read_design
from collection.studies.withdrawal import withdraw
from collection.wizard import decisions, duty
from negolab.projects.access import access_of
from tests.harness.chats import log_of

OWN = "templates:\n  - strategy: praise\n    say: ['Bravo! {plain}']\n"


@pytest.fixture
def social_study(make_study):
    def make(game="division", **chat):
        chat = {"agent": {"wording": "social"}, **chat}
        return make_study(games=3, conditions=[{"name": "sogo", "game": game, "chat": chat}])

    return make


@pytest.fixture
def walt(wizard, project):
    duty.stay_on_duty(project.pk, wizard.pk, 4)
    return access_of(wizard, project.slug)


@pytest.fixture
def waiting_reply(social_study, join, walt):
    def make(**wizard):
        seat = join(social_study(wizard={"choose": "manual", **wizard})).seats.get()
        return seat, log_of(seat).step

    return make


def strategies():
    return list(Label.objects.filter(scheme__key="strategy").values_list("value", "source"))


def agree_and_go_on(seat):
    messages.say(seat, "k1", "I love hats. Deal!")
    log = log_of(seat)
    messages.press(seat, "k2", "select", entry=share_of(log.game.counts, log.turns, "a"))
    progress.go_on(seat.participant, Stage.BREAK)
    waiting.admit(seat.chat.study)
    return seat.participant.seats.latest("pk")


def test_the_agent_remembers_this_worker_alone_until_they_withdraw(social_study, join):
    study = social_study()
    first = join(study).seats.get()
    second, stranger = agree_and_go_on(first), join(study).seats.get()
    (memory,) = earlier_games(log_of(second))
    assert (memory.result, memory.user.preferences) == ("deal", {"hat": True})
    assert memory.user.sentiment[0] > 0 and "Accept" in memory.user.acts[0]
    assert len(memory.agent.strategies) == 2 and all(memory.agent.strategies)
    assert earlier_games(log_of(stranger)) == earlier_games(log_of(first)) == []
    withdraw(first.participant)
    (memory,) = earlier_games(ChatLog.load(second.chat_id))
    assert (memory.result, memory.user.texts) == (None, ())


def test_an_automatic_strategy_is_exported_as_a_rules(social_study, join, tmp_path):
    study = social_study(social={"strategies": OWN})
    agree_and_go_on(join(study).seats.get())
    call_command("export", study.corpus.name, "--out", tmp_path / "out.jsonl")
    first, _, second, *_ = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])["turns"]
    assert "Bravo!" in first["text"]
    assert (first["labels"], second["labels"]) == ({"strategy": ["praise"]}, {"strategy": []})
    assert {source for _, source in strategies()} == {"rule"}


def test_a_wizards_pick_is_a_human_label_on_the_rules_words(waiting_reply, walt):
    seat, step = waiting_reply()
    decisions.reword(walt, step.pk)
    shown = log_of(seat).step.shown
    before, after = ({w["template"] for w in s["wordings"][:-1]} for s in (step.shown, shown))
    assert not before & after
    wording = shown["wordings"][1]
    with pytest.raises(InputError, match="no such emoticon"):
        decisions.choose(walt, step.pk, "a", wording["text"], emoticon="and all the hats")
    decisions.choose(walt, step.pk, "a", wording["text"], emoticon="😖")
    (row,), step = log_of(seat).rows, Step.objects.get()
    assert (row.text, row.source) == (f"{wording['text'].rstrip(' 🙂😊😄')} 😖", "rule")
    assert strategies() == [([wording["group"]], "human")]
    assert (step.chosen["wording"], step.chosen["emoticon"]) == (1, "😖")
    assert len(step.shown["earlier"]) == 1


def test_the_wizards_emoticon_replaces_one_at_the_end(waiting_reply, walt):
    seat, step = waiting_reply(edit=True)
    plain = step.shown["wordings"][-1]["text"]
    decisions.choose(walt, step.pk, "a", f"😮 {plain} 🙂", emoticon="🙁")
    assert log_of(seat).turns[0].text == f"😮 {plain} 🙁"


def test_on_the_deadline_the_automatic_choice_is_sent_and_marked(waiting_reply, walt):
    seat, step = waiting_reply()
    keep_deadlines(seat.chat_id, step.deadline)
    best = step.shown["wordings"][0]
    assert log_of(seat).turns[0].text == Step.objects.get().chosen["text"] == best["text"]
    assert strategies() == [([best["group"]], "rule")]
    with pytest.raises(InputError, match="Time ran out"):
        decisions.reword(walt, step.pk)


def test_the_deadline_does_not_send_a_move_that_the_wizard_left_unsent(waiting_reply, walt):
    seat, step = waiting_reply(override=True)
    decisions.reword(walt, step.pk, [], "walk_away")
    keep_deadlines(seat.chat_id, step.deadline)
    log = log_of(seat)
    assert [turn.text for turn in log.turns] == [step.shown["wordings"][0]["text"]]
    assert not log.ended


def test_words_for_another_split_need_override_and_a_second_send(waiting_reply, walt):
    _, step = waiting_reply(edit=True)
    with pytest.raises(InputError, match="pick a wording"):
        decisions.choose(walt, step.pk, "a", "You can have everything.", insist=True)
    seat, step = waiting_reply(override=True)
    with pytest.raises(InputError, match="send again"):
        decisions.choose(walt, step.pk, "a", "You can have everything.")
    decisions.choose(walt, step.pk, "b", "You can have everything.", insist=True)
    assert log_of(seat).turns[0].meta["misstated"]
    assert strategies() == []


def test_an_entry_that_the_game_does_not_allow_is_refused(waiting_reply, walt):
    _, step = waiting_reply(override=True)
    with pytest.raises(InputError, match="number of books"):
        decisions.reword(walt, step.pk, [], "select", {"book": 9, "hat": 0, "ball": 0})


def test_mistakes_in_a_study_are_named(social_study):
    with pytest.raises(InputError, match=r"social.strategies: .*line 2.*Did you mean “praise”"):
        social_study(social={"strategies": OWN.replace("praise", "prase")})
    with pytest.raises(InputError, match="“division” only"):
        social_study(game="job")


def test_the_whole_built_in_file_survives_a_study_file(social_study):
    design = design_of(social_study(social={"strategies": built_in_text()}).current)
    assert read_design(design_text(design)) == design


def test_the_demo_has_the_papers_study(project):
    list(demo.launch_presets(project))
    design = design_of(Study.objects.get(slug="sogo").current)
    items = design.questionnaires[0].items
    assert [arm.chat.agent.wording for arm in design.conditions] == ["templates", "social"]
    assert (design.games, len(items), {(i.low, i.high) for i in items}) == (6, 15, {(0, 7)})
    assert [n for n, item in enumerate(items, 1) if item.reversed] == [2, 3, 5, 10, 11]


def test_the_command_writes_the_file_and_checks_an_edited_one(db, tmp_path, capsys):
    path = tmp_path / "mine.yaml"
    call_command("strategies", "--out", path)
    with pytest.raises(CommandError, match="file exists"):
        call_command("strategies", "--out", path)
    path.write_text(
        path.read_text("utf-8").replace('{plain}"', '{plain} I take all the books."', 1), "utf-16"
    )
    capsys.readouterr()
    call_command("strategies", path, "--json")
    assert "all the books" in json.loads(capsys.readouterr().out)["misread"][0]["template"]
