"""The client against a real `transformers serve`, and against a server that misbehaves."""

import contextlib
import logging
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

from agents.errors import InputError
from agents.llm import client, language_model, missing
from agents.llm.client import Client, ServerError
from agents.llm.model import Message, Reply, Request
from agents.llm.operator import Server
from agents.synthesis.flows import plan_flows
from agents.synthesis.llm_writer import MOST_ATTEMPTS, LlmWriter
from benchmarks.services import free_port
from tests.harness.llms import KEY
from tests.harness.server import wait_for

HELLO = Request((Message("user", "a b c"),), max_tokens=6, temperature=0)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the client means to wait between tries, which it then does not."""
    asked, enter = [], client._Line.__enter__

    def hurried(line):
        line.failed.wait = asked.append
        return enter(line)

    monkeypatch.setattr(client._Line, "__enter__", hurried)
    return asked


@pytest.fixture
def transformers_serve(llm_folder, tmp_path):
    port = free_port()
    command = [Path(sys.executable).with_name("transformers"), "serve", llm_folder]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu"]
    log, url = tmp_path / "log.txt", f"http://127.0.0.1:{port}"

    def is_up():
        assert process.poll() is None, log.read_text()
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return httpx.get(f"{url}/health", timeout=60).is_success

    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            wait_for(is_up, timeout=240)
            yield Server(f"{url}/v1", llm_folder)
        finally:
            process.kill()


def test_transformers_serve_writes_as_the_model_does_here(transformers_serve, llm_folder):
    from agents.neural.causal import CausalModel

    served = Client(transformers_serve)
    (reply,) = served.write([HELLO])
    assert reply.text
    assert reply == CausalModel(llm_folder).write([HELLO])[0]
    first, second, *_ = reply.text.split()
    assert served.write([replace(HELLO, stop=(f" {second}",))]) == [Reply(first)]
    (plain,) = Client(replace(transformers_serve, completions=True)).write([HELLO])
    assert 0 < len(plain.text.split()) <= HELLO.max_tokens
    with pytest.raises(ServerError, match="may serve no embeddings"):
        served.embed(["a"])

    (flow,) = plan_flows(1, 0)
    ((written,),) = LlmWriter(served).write([replace(flow, plans=flow.plans[:1])])
    assert written.faults
    assert written.attempts == MOST_ATTEMPTS


def test_a_request_keeps_within_what_vllm_takes(scripted_llm):
    scripted_llm.answer = lambda body: "one; two"
    assert language_model().write([replace(HELLO, stop=tuple("!?#@;"), seed=7)]) == [Reply("one")]
    (body,) = scripted_llm.bodies
    assert (body["model"], body["seed"], body["max_tokens"]) == ("scripted", 7, 6)
    assert len(body["stop"]) == 4
    assert "n" not in body


def test_requests_go_so_many_at_a_time_and_come_back_in_order(scripted_llm, monkeypatch):
    monkeypatch.setenv("NEGOLAB_LLM_CONCURRENCY", "3")
    together, under_way, most = threading.Barrier(3, timeout=30), [], []

    def answer(body):
        under_way.append(body)
        most.append(len(under_way))
        together.wait()
        under_way.pop()
        return str(body["seed"])

    scripted_llm.answer = answer
    replies = language_model().write([replace(HELLO, seed=seed) for seed in range(9)])
    assert [reply.text for reply in replies] == list("012345678")
    assert max(most) == 3


def test_a_busy_server_is_asked_again_after_longer_and_longer(scripted_llm, pauses):
    answers = iter([(503, {}), (500, {}), (429, {}, [("Retry-After", "9")]), "At last."])
    scripted_llm.answer = lambda body: next(answers)
    assert language_model().write([HELLO]) == [Reply("At last.")]
    assert pauses == [0.5, 1, 9]

    scripted_llm.answer = lambda body: (503, {"detail": "Overloaded"})
    with pytest.raises(ServerError, match="with 503: Overloaded"):
        language_model().write([HELLO])
    assert len(scripted_llm.bodies) == 4 + client.TRIES


def test_a_silent_server_is_given_up_at_the_time_limit_or_the_deadline(scripted_llm, pauses):
    released = threading.Event()
    scripted_llm.answer = lambda body: released.wait(60) and "Too late."
    server = Server(scripted_llm.environment["NEGOLAB_LLM_URL"], "scripted")
    with pytest.raises(ServerError, match="did not answer"):
        Client(server).write([HELLO], deadline=time.time() + 0.2)
    assert not pauses
    with pytest.raises(ServerError, match="did not answer within"):
        Client(replace(server, seconds=0.05)).write([HELLO])
    assert len(pauses) == client.TRIES - 1
    released.set()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, {"error": {"message": f"Bad key {KEY[:12]}"}}), "refused the key"),
        ((400, {"error": {"message": f"Too long for {KEY}"}}), "400: Too long for [key]."),
        ((200, {"echo": KEY}), "not as an OpenAI-compatible one"),
    ],
)
def test_a_refusal_is_not_retried_and_never_shows_the_key(scripted_llm, caplog, answer, message):
    caplog.set_level(logging.DEBUG)
    scripted_llm.answer, model = lambda body: answer, language_model()
    with pytest.raises(ServerError) as refusal:
        model.write([HELLO])
    assert message in str(refusal.value)
    assert (len(scripted_llm.bodies), scripted_llm.keys) == (1, {f"Bearer {KEY}"})
    assert KEY[:12] not in f"{refusal.value} {caplog.text} {model.server}"


def test_a_key_that_comes_back_escaped_is_cut_out_too(scripted_llm):
    escaped = KEY.replace("-", r"\u002d").encode()
    scripted_llm.answer = lambda body: (200, b'{"choices": [{"text": "It is %b."}]}' % escaped)
    assert language_model().write([HELLO]) == [Reply("It is [key].")]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "localhost"),
        ("URL", f"http://me:{KEY}@127.0.0.1:1/v1"),
        ("KEY", f"{KEY}\nmore"),
        ("SECONDS", "soon"),
        ("API", "responses"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(scripted_llm, monkeypatch, name, value):
    monkeypatch.setenv(f"NEGOLAB_LLM_{name}", value)
    with pytest.raises(InputError, match=f"^NEGOLAB_LLM_{name} "):
        language_model()
    assert KEY not in missing()
