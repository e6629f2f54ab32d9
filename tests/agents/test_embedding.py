import numpy as np
import pytest

from agents.embedding import SERVER, load_embedder, unit_rows
from agents.embedding.cache import CachedEmbedder
from agents.errors import InputError

TEXTS = ["lovely weather", "no deal", "lovely lake", "no deal"]


def test_a_server_and_a_local_model_give_the_same_unit_vectors(embedder_folder, embedding_server):
    local, served = load_embedder(embedder_folder).embed(TEXTS), load_embedder(SERVER)
    assert served.name == "tiny-served"
    np.testing.assert_allclose(served.embed(TEXTS), local, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(local, axis=1), 1, atol=1e-5)
    assert (local @ local[0]).tolist() == pytest.approx([1, 0, 0.5, 0], abs=0.25)


def test_a_text_that_is_too_long_keeps_its_end(embedder_folder):
    long, end = load_embedder(embedder_folder).embed(["hello " * 200 + "deal " * 60, "deal " * 60])
    assert long @ end == pytest.approx(1, abs=1e-5)


def test_the_cache_embeds_a_text_once_and_does_not_hold_it(embedding_server, tmp_path):
    path = tmp_path / "cache.sqlite3"
    first = CachedEmbedder(load_embedder(SERVER), path).embed(TEXTS)
    later = CachedEmbedder(load_embedder(SERVER), path)
    np.testing.assert_array_equal(later.embed([*TEXTS, "hello"])[:4], first)
    assert (later.embedded, later.reused) == (1, 3)
    assert embedding_server.count("no deal") == 1
    assert b"lovely" not in path.read_bytes()


def test_other_weights_under_one_name_do_not_share_vectors(embedder_folder, tmp_path):
    model = load_embedder(embedder_folder)

    class Retrained:
        name = model.name

        def embed(self, texts):
            return -model.embed(texts)

    old = CachedEmbedder(model, tmp_path / "cache").embed(TEXTS)
    new = CachedEmbedder(Retrained(), tmp_path / "cache").embed(TEXTS)
    np.testing.assert_allclose(new, -old, atol=1e-5)


def test_what_cannot_be_used_gets_a_plain_message(embedder_folder, tmp_path, monkeypatch):
    monkeypatch.delenv("NEGOLAB_EMBEDDING_URL", raising=False)
    with pytest.raises(InputError, match="Set NEGOLAB_EMBEDDING_URL"):
        load_embedder(SERVER)
    with pytest.raises(InputError, match="cannot be loaded"):
        load_embedder(str(tmp_path))
    (tmp_path / "cache").write_text("not a database, but long enough to be read as one")
    with pytest.raises(InputError, match="safe to delete"):
        CachedEmbedder(load_embedder(embedder_folder), tmp_path / "cache").embed(TEXTS)
    for rows in ([[1, 2], [3]], [[0, 0]], [[1, float("nan")]]):
        with pytest.raises(InputError, match="vector"):
            unit_rows(rows, "model")


def test_running_out_of_memory_on_a_cpu_gets_a_plain_message(embedder_folder, monkeypatch):
    def too_large(*args, **kwargs):
        raise RuntimeError("DefaultCPUAllocator: can't allocate memory: you tried to allocate 32")

    model = load_embedder(embedder_folder)
    monkeypatch.setattr("sentence_transformers.SentenceTransformer.encode", too_large)
    with pytest.raises(InputError, match=r"Memory ran out\. Use a smaller"):
        model.embed(TEXTS)
