"""A trained negotiator in live chats: the model process, and the rules that stand in for it."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from agents.dialogue import Act
from agents.games import game_of, new_game
from agents.games.division import SELECT, rest, share_of
from agents.neural.network import WEIGHTS
from agents.understanding.manifest import read_manifest
from collection.live import messages, relay
from collection.live.deadlines import keep_deadlines
from collection.live.relay import answer_here, settle
from collection.models import Inference, Label
from collection.studies.mistakes import DesignError
from negolab.models import TrainedModel
from tests.harness.chats import log_of
from tests.harness.negotiators import division_dialogues
from tests.harness.server import is_alive, wait_for


@pytest.fixture
def model(project, gru_folder):
    manifest = read_manifest(gru_folder).model_dump(mode="json")
    model = TrainedModel.objects.create(project=project, name="tiny", kind="gru", manifest=manifest)
    shutil.copytree(gru_folder, model.folder)
    return model


@pytest.fixture
def study_of(model, make_study, monkeypatch):
    """The tiny model has seen two of the game's pools of items, so it plays one of those."""
    known = game_of("division", division_dialogues(1)[0].scenario)
    monkeypatch.setattr(
        "collection.studies.design.new_game",
        lambda name, seed: known if name == "division" else new_game(name, seed),
    )

    def make(game="division", **agent):
        chat = {"agent": {"model": "tiny", "model_seconds": 120} | agent}
        return make_study(conditions=[{"name": "neural", "game": game, "chat": chat}])

    return make


def turns_of(seat, count):
    return wait_for(lambda: len((log := log_of(seat)).turns) >= count and log)


def model_process(server):
    found = (p for p in server.descendants() if is_alive(p) and "model_process" in str(p.cmdline()))
    return next(found, None)


def test_a_game_through_the_real_model_process_outlives_both_processes(
    server, study_of, join, take_seat, open_socket
):
    study = study_of()
    first = wait_for(lambda: model_process(server))
    seat = join(study).seats.get()
    opening = turns_of(seat, 1).rows[0]
    assert opening.text in ("I want books.", "I want hats.", "I want balls.")
    assert (opening.source, opening.author) == ("model", "tiny")
    assert log_of(seat).turns[0].intents == ("Request",)

    first.suspend()
    assert open_socket(f"/ws/chat/{seat.token}/").post(type="say", text="Deal.")["type"] == "ack"
    other = take_seat()
    open_socket(f"/ws/chat/{other.token}/").post(type="say", text="hello")
    assert not log_of(other).agent_owes_reply
    assert log_of(seat).agent_owes_reply

    first.kill()
    log = turns_of(seat, 4)
    entry = log.turns[3].meta["entry"]
    assert entry == share_of(log.game.counts, log.turns, log.agent)

    second = model_process(server)
    second.suspend()
    open_socket(f"/ws/chat/{seat.token}/").post(type="say", text="Deal.")
    server.child("web").kill()
    second.resume()
    turns_of(seat, 6)
    assert not is_alive(second)
    assert {row.status for row in Inference.objects.all()} == {"answered"}


def test_the_rules_stand_in_for_a_broken_model_and_are_counted(
    server, model, study_of, join, client, researcher
):
    (model.folder / WEIGHTS).write_bytes(b"")
    study = study_of()
    log = turns_of(join(study).seats.get(), 1)
    assert log.rows[0].source == "rule"
    assert (log.turns[0].meta["fallback_from"], log.turns[0].meta["fallback_reason"]) == (
        "tiny",
        "failed",
    )
    client.force_login(researcher)
    page = client.get(f"/p/default/studies/{study.slug}/dashboard/").text
    assert "The rules stood in for tiny in 1 turn." in page
    assert "does not hold a whole GRU negotiator" in page


def test_an_answer_after_the_deadline_or_after_a_newer_message_is_dropped(study_of, join):
    seat = join(study_of(model_seconds=2)).seats.get()
    stale = log_of(seat).inference
    messages.say(seat, "k", "hello")
    late = log_of(seat).inference
    assert log_of(seat).chat.due_at == late.deadline
    settle(stale, Inference.Status.ANSWERED, answer={"words": "Stale."})
    keep_deadlines(seat.chat_id, timezone.now() + timedelta(seconds=3))
    settle(late, Inference.Status.ANSWERED, answer={"words": "Late."})

    _, reply = log_of(seat).turns
    assert reply.meta["fallback_reason"] == "timed_out"
    assert [row.status for row in Inference.objects.order_by("pk")] == ["superseded", "timed_out"]


def test_the_worker_enters_first_and_the_output_head_closes_the_deal(study_of, join):
    seat = join(study_of()).seats.get()
    settle(log_of(seat).inference, Inference.Status.ANSWERED, answer={"words": "I want hats."})
    log = log_of(seat)
    assert log.turns[0].acts == (Act("Request", "hat", log.game.counts["hat"]),)
    assert Label.objects.get(turn=log.rows[0].pk).source == "model"
    theirs = share_of(log.game.counts, log.turns, log.agent)
    messages.press(seat, "k", SELECT, 1, rest(log.game.counts, theirs))
    assert log_of(seat).inference.request["partner_entered"]
    answer_here(log_of(seat).inference.pk)
    assert log_of(seat).chat.ending == "deal"


def test_a_model_that_kills_its_process_is_not_loaded_again_at_once(monkeypatch, tmp_path):
    started = []

    def dies_at_once(*args, **options):
        started.append(args)
        raise OSError("Cannot allocate memory")

    async def looked_up(work):
        return {tmp_path} if work is relay.wanted_models else []

    async def starts_after_looking(carrier):
        for _ in range(3):
            await carrier.look()
            await asyncio.gather(*carrier.tasks.values())
        return len(started)

    async def run():
        carrier = relay.Relay()
        at_once = await starts_after_looking(carrier)
        carrier.loaded_at -= relay.RELOAD_SECONDS
        return at_once, await starts_after_looking(carrier)

    monkeypatch.setattr("negolab.processes.start", dies_at_once)
    monkeypatch.setattr(relay, "in_database", looked_up)
    # In a thread, because a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, run()).result() == (1, 2)


def test_a_pilot_without_a_server_plays_the_model(study_of):
    call_command("simulate", study_of(rollouts=False).slug, "--workers", "1")
    assert {row.status for row in Inference.objects.all()} == {"answered"}


def test_a_study_cannot_name_a_model_that_does_not_suit(study_of):
    with pytest.raises(DesignError, match="Did you mean “tiny”"):
        study_of(model="tinny")
    with pytest.raises(DesignError, match="no trained negotiator for the game “job”"):
        study_of(game="job")
