"""When the pipeline makes a stage anew. The learning itself is left out."""

from dataclasses import replace

import pytest

from tests.harness.causals import travel_dialogues
from training.ml.trip import pipeline
from training.ml.trip.settings import PRESETS


@pytest.fixture
def made(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "fine_tune_causal", lambda *_: [])
    (tmp_path / "base").mkdir()
    preset, dialogues = PRESETS["cpu"], travel_dialogues()
    settings = replace(preset, policy=replace(preset.policy, base=str(tmp_path / "base")))
    splits = pipeline.Splits(dialogues[:8], dialogues[8:10], dialogues[10:], {})
    return pipeline.Pipeline(splits, settings, tmp_path, [], lambda _: print, lambda *_: None)


def test_a_base_that_was_replaced_in_its_folder_is_learnt_anew(made, tmp_path):
    weights = tmp_path / "base" / "model.safetensors"
    weights.write_text("old")
    assert [made.supervised("plain").reused for _ in range(2)] == [False, True]
    weights.write_text("newer")
    assert not made.supervised("plain").reused


def test_an_evaluation_without_meteor_is_done_again_once_wordnet_is_there(made, monkeypatch):
    monkeypatch.setattr(pipeline, "open_causal", lambda *_: (None, None))
    monkeypatch.setattr(pipeline, "records_of", lambda *_: [])
    made.reward_stages, made.judges, model = {}, None, made.supervised("plain")
    monkeypatch.setattr(pipeline, "wordnet", lambda: None)
    assert [made.evaluation("plain", model).reused for _ in range(2)] == [False, True]
    monkeypatch.setattr(pipeline, "wordnet", object)
    assert not made.evaluation("plain", model).reused
