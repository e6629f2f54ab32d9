"""A real but tiny embedding model, and an OpenAI-compatible server before it."""

import json
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agents.embedding import load_embedder
from tests.training.samples import TACTICS

_OTHERS = {"hello", "deal", "no", "yes", "what", "much"}
WORDS = sorted({w for texts in TACTICS.values() for t in texts for w in t.split()} | _OTHERS)


@pytest.fixture(scope="session")
def embedder_folder(tmp_path_factory):
    """Untrained, and blind to position: texts are near each other when they share words."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = string.ascii_lowercase + string.digits
    names = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters])
    vocab = {name: number for number, name in enumerate(names)}
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 8, "max_position_embeddings": 48}
    model = BertModel(
        BertConfig(vocab_size=len(vocab), num_hidden_layers=1, num_attention_heads=1, **sizes)
    )
    with torch.no_grad():
        model.embeddings.position_embeddings.weight.zero_()
        model.embeddings.token_type_embeddings.weight.zero_()
        model.embeddings.word_embeddings.weight[2:4] = 0
        model.encoder.layer[0].attention.output.dense.weight.zero_()
    folder = tmp_path_factory.mktemp("models") / "tiny-embedder"
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocab, model_max_length=48).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def embedding_server(embedder_folder, monkeypatch):
    """Sets NEGOLAB_EMBEDDING_URL, and returns the list of texts that the server has been sent."""
    model, sent, lock = load_embedder(embedder_folder), [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer([{"id": "tiny-served"}])

        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            with lock:
                sent.extend(texts)
                rows = (3 * model.embed(texts)).tolist()
            self.answer([{"index": n, "embedding": row} for n, row in enumerate(rows)])

        def answer(self, data):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv("NEGOLAB_EMBEDDING_URL", f"http://127.0.0.1:{server.server_port}/v1")
        yield sent
        server.shutdown()
    load_embedder.cache_clear()
