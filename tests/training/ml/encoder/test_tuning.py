import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from agents.dialogue import Turn
from agents.errors import InputError
from agents.neural.classifier import Classifier
from agents.understanding.passages import Window
from tests.training.samples import TACTICS
from training.ml.encoder import steps
from training.ml.encoder.deciding import best_blend, thresholds_for
from training.ml.encoder.examples import Example, batches_of, merged
from training.ml.encoder.network import revive_pooler, start_from
from training.ml.encoder.settings import Settings
from training.ml.encoder.tuning import fine_tune

SAID = [Example(text, None, (name,)) for name, texts in TACTICS.items() for text in texts]
PASSAGES = [example.passage for example in SAID]


@pytest.fixture
def tune(tiny_encoder, tmp_path):
    def run(name="m", examples=SAID, progress=lambda done, step: None, **changes):
        settings = Settings(tiny_encoder, epochs=6, batch=4, learning_rate=0.01, patience=9)
        folder, work = tmp_path / name, tmp_path / f"{name}-work"
        tuned = fine_tune(examples, examples, replace(settings, **changes), folder, work, progress)
        return tuned, Classifier(folder)

    return run


def test_it_learns_what_only_the_second_of_a_pair_tells(tune):
    pairs = [Example("we are desperate", example.text, example.names) for example in SAID]
    tuned, model = tune(examples=pairs, epochs=15)
    shares = model.probabilities([example.passage for example in pairs])
    assert tuned.single and shares.sum(axis=1) == pytest.approx(1)
    assert [(model.labels[n],) for n in shares.argmax(axis=1)] == [e.names for e in pairs]


def test_an_interrupted_run_ends_with_the_same_weights(tune):
    def interrupt(done, step):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tune("broken", progress=interrupt)
    told = []
    resumed, model = tune("broken", progress=lambda done, step: told.append(step))
    whole, reference = tune("whole")
    assert "resumed at step 9" in told[1]
    assert resumed.curves == whole.curves
    assert np.array_equal(model.logits(PASSAGES), reference.logits(PASSAGES))


def test_it_stops_when_validation_stalls_and_keeps_the_best_epoch(tune, monkeypatch):
    scores = iter([0.2, 0.9, 0.5, 0.4, 1, 1])
    monkeypatch.setattr(steps, "average_precision", lambda *given: next(scores))
    tuned, _ = tune(patience=2)
    assert (len(tuned.curves["validation"]), tuned.kept_epoch) == (4, 2)


def test_two_processes_learn_what_one_does(tune, tiny_encoder, tmp_path):
    still = {"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0}
    AutoModel.from_pretrained(tiny_encoder, **still).save_pretrained(tmp_path / "base")
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path / "base")
    settings = {"base": str(tmp_path / "base"), "epochs": 2}
    (_, one), (_, two) = tune("one", **settings), tune("two", processes=2, **settings)
    assert two.logits(PASSAGES) == pytest.approx(one.logits(PASSAGES), abs=1e-3)
    left = b"".join(path.read_bytes() for path in (tmp_path / "two-work").rglob("*.json"))
    assert SAID[0].text.encode() not in left


def test_bf16_trains_and_then_a_plain_run_can_follow(tune):
    for precision in ("bf16", "no"):
        tuned, model = tune(precision, precision=precision)
        assert tuned.curves["validation"][-1]["loss"] < tuned.curves["validation"][0]["loss"]
        assert model.network.dtype == torch.float32


def test_failures_are_told_plainly(tune, tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(InputError, match="cannot be loaded"):
        tune(base=str(tmp_path))
    with pytest.raises(InputError, match="1 layers to freeze"):
        tune(frozen_layers=2)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match="“nobody/nothing” could not be fetched"):
        tune(base="nobody/nothing")
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 0)
    with pytest.raises(InputError, match="needs a CUDA GPU"):
        tune(device="cuda")
    monkeypatch.setattr(steps, "padded", lambda *given: torch.empty(2**55))
    with pytest.raises(InputError, match=r"Memory ran out\. Try a smaller batch"):
        tune()


def test_only_a_feeble_pooler_is_replaced(tiny_encoder):
    def spread_after(scale):
        start = start_from(Settings(tiny_encoder), sorted(TACTICS), single=True)
        dense = start.network.base_model.pooler.dense
        dense.weight.data *= scale
        before = dense.weight.clone()
        revive_pooler(start, PASSAGES)
        inputs = start.tokenizer([e.text for e in SAID], padding=True, return_tensors="pt")
        pooled = start.network.base_model(**inputs).pooler_output
        return torch.equal(before, dense.weight), pooled.std(dim=0).mean().item() > 0.2

    assert spread_after(0.01) == (False, True)
    assert spread_after(3) == (True, True)


def test_batches_hold_everything_once_with_little_padding():
    rng = random.Random(0)
    lengths = [rng.randint(3, 100) for _ in range(999)]
    batches = batches_of(lengths, 16, rng)
    assert sorted(n for batch in batches for n in batch) == list(range(999))
    assert sum(len(b) * max(lengths[n] for n in b) for b in batches) < 1.15 * sum(lengths)


def test_repeats_merge_and_weightless_examples_go():
    examples = [SAID[0], replace(SAID[0], weight=2), replace(SAID[1], weight=0)]
    assert merged(examples) == [replace(SAID[0], weight=3)]


def test_a_passage_has_the_latest_messages_first():
    turns = [Turn("a", "one two three"), Turn("b", "four"), Turn("a", "", event="select")]
    assert Window(4, words=2).passage(turns, "b", "hi") == ("hi", "3 Me: four You: two three")
    assert Window(0).passage(turns, "b", "hi") == ("hi", None)
    assert Window(pairs=True).passage(turns, "a", "hi") == ("four", "hi")


def test_a_threshold_moves_on_good_evidence_only_and_the_blend_follows_the_better_model():
    truth = np.tile([[True], [False]], (100, 1))
    shifted, noise = np.where(truth, 3.0, 1.0), np.random.default_rng(0).normal(size=(200, 1))
    assert 1 < thresholds_for(shifted, truth, False)[0] < 3
    assert abs(thresholds_for(shifted[:2], truth[:2], False)[0]) < 0.5
    assert best_blend(noise, shifted, truth, False, (0, 0.5)) == 0.5
    assert best_blend(shifted, noise, truth, False, (0, 0.5)) == 0


def test_the_rank_of_a_labels_only_turn_does_not_choose_the_blend():
    truth = np.zeros((40, 2), bool)
    truth[:10, 0] = truth[39, 1] = True
    sound, lucky = np.where(truth, 1.0, -1.0), np.where(truth, 1.0, -1.0)
    sound[20:24, 1] = 2
    lucky[20:26, 0] = 2
    assert best_blend(lucky, sound, truth, False, (0, 1)) == 1


def test_a_seed_may_be_larger_than_torch_takes(tiny_encoder):
    start = start_from(Settings(tiny_encoder, seed=10**30), ["a", "b"], single=True)
    assert start.labels == ("a", "b")


def test_a_validation_split_that_lacks_a_label_neither_stops_training_nor_moves_thresholds(
    tiny_encoder, tmp_path, monkeypatch
):
    falling = iter([0.9, 0.5, 0.4, 0.3])
    monkeypatch.setattr(steps, "average_precision", lambda *given: next(falling))
    rare = [Example(f"a rare turn {n}", None, ("rare",)) for n in range(5)]
    settings = Settings(tiny_encoder, epochs=4, patience=1)
    assert fine_tune(SAID + rare, SAID, settings, tmp_path / "m", tmp_path / "w").kept_epoch == 4
    truth = np.tile([[True, False, False], [False, True, False]], (50, 1))
    assert not thresholds_for(np.where(truth, 1.0, 0.5), truth, True).any()
