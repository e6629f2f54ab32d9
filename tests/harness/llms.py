"""A real but tiny language model, and a server whose answers a test writes."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-planted-0123456789"
CHAT = (
    "{% for m in messages %}<s>{{ m.role }}: {{ m.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<s>assistant:{% endif %}"
)


@pytest.fixture(scope="session")
def llm_folder(tmp_path_factory):
    """An untrained Llama, with weights so large that every token of a prompt sways it."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    # To stop at a line break, transformers needs a token for it, and spells out "abcdef".
    words = ["<s>", "</s>", "<unk>", "abcdef", "\n", *"abcdefghijklmnopqrstuvwxyz.:"]
    core = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.Whitespace()
    marks = {"bos_token": "<s>", "eos_token": "</s>", "unk_token": "<unk>"}
    folder = tmp_path_factory.mktemp("models") / "tiny-llm"
    PreTrainedTokenizerFast(tokenizer_object=core, chat_template=CHAT, **marks).save_pretrained(
        folder
    )
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.5}
    config = LlamaConfig(vocab_size=len(words), bos_token_id=0, eos_token_id=1, **sizes, **heads)
    LlamaForCausalLM(config).save_pretrained(folder)
    return str(folder)


class ScriptedLlm(ThreadingHTTPServer):
    """`answer(body)` gives a text, or a status with its JSON and its headers."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.bodies, self.keys, self.models = [], set(), ["scripted"]
        self.answer = lambda body: "Hello."
        url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {"NEGOLAB_LLM_URL": url, "NEGOLAB_LLM_KEY": KEY}

    def handle_error(self, *_):
        """A client that has given up is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.keys.add(self.headers["Authorization"])
        if isinstance(answer := self.server.answer(body), str):
            answer = 200, {"choices": [{"message": {"content": answer}, "finish_reason": "stop"}]}
        self.send(*answer)

    def send(self, status, data, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data if isinstance(data, bytes) else json.dumps(data).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted_llm(monkeypatch):
    """It is the operator's server for this test."""
    with ScriptedLlm() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
        server.shutdown()
