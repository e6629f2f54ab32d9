import json

import pytest
import sacrebleu

from agents.errors import InputError
from tests.harness.causals import travel_dialogues, write_nli_file
from training.ml.trip.evaluation import MEANS, resampled, with_intervals
from training.ml.trip.exchanges import exchanges_of, passages_of
from training.ml.trip.nli_file import read_pairs


def record(dialogue, text, reference, persona):
    score = sacrebleu.sentence_bleu(text, [reference])
    return dict.fromkeys(MEANS) | {
        "dialogue": dialogue,
        "persona": persona,
        "loss": [2.0, 2],
        "bleu": [score.sys_len, score.ref_len, *score.counts, *score.totals],
    }


def test_figures_are_the_librarys_and_a_difference_is_paired_by_dialogue():
    turns = exchanges_of(travel_dialogues())
    real = [turn.reference for turn in turns]
    texts = [text[:40] for text in real]
    before, after = (
        resampled(
            [
                record(turn.dialogue, text, turn.reference, int(turn.dialogue[1:]) / 20 + gain)
                for turn, text in zip(turns, texts, strict=True)
            ],
            {"persona": 1},
        )
        for gain in (0, 0.01)
    )
    figures = with_intervals(before)
    assert set(figures) == {"bleu", "perplexity", "persona", "reward"}
    wanted = sacrebleu.corpus_bleu(texts, [real]).score / 100
    assert figures["bleu"]["low"] < figures["bleu"]["value"] == pytest.approx(wanted, abs=1e-5)
    assert figures["perplexity"]["value"] == pytest.approx(2.71828)
    assert figures["reward"]["high"] - figures["reward"]["low"] > 0.1
    gain = with_intervals({"reward": after["reward"] - before["reward"]})["reward"]
    assert list(gain.values()) == [0.01] * 3


@pytest.mark.parametrize("context", [1, 2, 3, 20])
def test_each_reply_is_learnt_once_after_the_words_that_its_prompt_ends_with(context):
    dialogues = travel_dialogues()[:3]
    learnt = [
        ("".join(text for text, _ in passage[1:n]), words)
        for passage in passages_of(dialogues, context, persona=True)
        for n, (words, weight) in enumerate(passage)
        if weight
    ]
    for turn, (read, words) in zip(exchanges_of(dialogues), learnt, strict=True):
        assert words == f" {turn.reference}\n"
        assert "Traveler:" in read and turn.prompt(context, persona=True).endswith(read)


def test_dialogue_nli_reads_as_a_list_or_as_lines_and_a_mistake_is_placed(tmp_path):
    text = write_nli_file(tmp_path / "nli.jsonl").read_text()
    lines = [json.dumps(pair) for pair in json.loads(text)]
    assert read_pairs("f", text) == read_pairs("f", "\r\n\r\n".join(lines))
    assert read_pairs("f", text)[1].names == ("contradiction",)
    for bad, cause in (
        ("{", "line 2 is not JSON"),
        ("{}", "line 2 has no text under “sentence1”"),
        (lines[0].replace("positive", "postive"), "line 2: .*positive"),
        (lines[0], "10 pairs or more"),
    ):
        with pytest.raises(InputError, match=cause):
            read_pairs("f", f"{lines[0]}\n{bad}")
