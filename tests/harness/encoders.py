"""A tiny untrained BERT in a folder, which stands in for a base model from the Hub."""

import re

import pytest

from agents.understanding.manifest import Manifest
from agents.understanding.passages import Window
from tests.training.samples import TACTICS, job_dialogues
from training.ml.encoder.settings import Preset, Settings
from training.ml.examples import Selection, split


def trained_encoder(folder, dialogues, base):
    from training.ml.encoder.turns import fit_encoder

    preset = Preset(Settings(base, epochs=3, learning_rate=0.01), Window(0), blends=(0.9,))
    fit_encoder("sample", *split(dialogues, 0), Selection("acts"), preset, folder, folder / "work")
    Manifest(kind="roberta", name="sample").write(folder)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    texts = [turn.text for dialogue in job_dialogues() for turn in dialogue.turns]
    texts += [text for wordings in TACTICS.values() for text in wordings]
    words = sorted(set(re.findall(r"\w+|\S", " ".join(texts).lower())))
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=66,
        initializer_range=0.15,
    )
    folder = tmp_path_factory.mktemp("tiny-bert")
    torch.manual_seed(0)
    network = BertModel(config)
    # As after pretraining, the first token's state depends on the text and not on itself.
    tables = network.embeddings
    tables.word_embeddings.weight.data[vocabulary.index("[CLS]")] = 0
    tables.position_embeddings.weight.data.zero_()
    tables.token_type_embeddings.weight.data.zero_()
    network.save_pretrained(folder)
    BertTokenizer({word: n for n, word in enumerate(vocabulary)}).save_pretrained(folder)
    return str(folder)
