"""One client for OpenAI-compatible servers. It asks only for what vLLM and `transformers serve`
both honour: one reply a request, a token limit, no schema, and stop strings that it cuts itself.
"""

import copy
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from agents.errors import InputError
from agents.llm.model import Reply, Request, plain_prompt, reply_of
from agents.llm.operator import Server

TRIES = 5
FIRST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 30
CONNECT_S = 10
# vLLM refuses more.
MOST_STOPS = 4
EMBEDDING_BATCH = 64
_PASSING = {408, 409, 429, 500, 502, 503, 504}

Shape = TypeVar("Shape", bound=BaseModel)
Work = TypeVar("Work")
Result = TypeVar("Result")


class ServerError(InputError):
    """The server refused, did not answer, or answered with something else. Never holds the key."""


class _Said(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Said = _Said()
    text: str | None = None
    finish_reason: str | None = None


class _Choices(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class _Vector(BaseModel):
    index: int
    embedding: list[FiniteFloat] = Field(min_length=1)


class _Vectors(BaseModel):
    data: list[_Vector]


class _Model(BaseModel):
    id: str


class _Models(BaseModel):
    data: list[_Model]


class Client:
    """A `LanguageModel` that also embeds. Threads may share one."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._model = server.model
        self._truncates = True
        # Loading the certificates takes longer than most requests.
        self._tls = httpx.create_ssl_context()

    @property
    def name(self) -> str:
        return self.model_name()

    def model_name(self, deadline: float | None = None) -> str:
        """The model that the operator named, or else the only one that the server lists."""
        if not self._model:
            names = self.models(deadline)
            if len(names) != 1:
                raise ServerError(
                    f"The server at {self.server.prefix}_URL lists {len(names)} models. "
                    f"Name the one to use in {self.server.prefix}_MODEL."
                )
            self._model = names[0]
        return self._model

    def models(self, deadline: float | None = None) -> list[str]:
        with self._line(deadline) as line:
            return [line.without_key(model.id) for model in line.ask(_Models, "models").data]

    def of(self, model: str) -> "Client":
        """A client of another model on the same server."""
        other = copy.copy(self)
        other._model = model
        return other

    def write(
        self,
        requests: Sequence[Request],
        deadline: float | None = None,
        on_reply: Callable[[], None] = lambda: None,
    ) -> list[Reply]:
        self.model_name(deadline)
        with self._line(deadline) as line:
            return line.each(partial(self._write, line), requests, on_reply)

    def embed(self, texts: Sequence[str], model: str | None = None) -> list[list[float]]:
        """A vector for each text. One that is too long for the model is cut."""
        name = model or self.model_name()
        batches = [texts[n : n + EMBEDDING_BATCH] for n in range(0, len(texts), EMBEDDING_BATCH)]
        with self._line(None) as line:
            vectors = line.each(partial(self._embed, line, name), batches)
        return [vector for batch in vectors for vector in batch]

    def _line(self, deadline: float | None) -> "_Line":
        key = self.server.key
        http = httpx.Client(
            base_url=f"{self.server.url}/",
            headers={"Authorization": f"Bearer {key}"} if key else {},
            verify=self._tls,
            limits=httpx.Limits(max_connections=self.server.concurrency),
        )
        return _Line(self.server, http, deadline)

    def _write(self, line: "_Line", request: Request) -> Reply:
        body: dict[str, Any] = {
            "model": self._model,
            "seed": request.seed,
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "top_p": request.top_p,
        }
        if request.stop:
            body["stop"] = list(request.stop[:MOST_STOPS])
        if self.server.completions:
            path, body["prompt"] = "completions", plain_prompt(request.messages)
        else:
            path, body["messages"] = "chat/completions", [m._asdict() for m in request.messages]
        choice = line.ask(_Choices, path, body).choices[0]
        text = line.without_key(choice.text or choice.message.content or "")
        return reply_of(text, request.stop, choice.finish_reason == "length")

    def _embed(self, line: "_Line", model: str, texts: Sequence[str]) -> list[list[float]]:
        # Servers refuse an empty text.
        body: dict[str, Any] = {"model": model, "input": [text or " " for text in texts]}
        cutting = {"truncate_prompt_tokens": -1} if self._truncates else {}
        try:
            data = line.ask(_Vectors, "embeddings", body | cutting).data
        except ServerError as error:
            # The field is vLLM's own, and a strict server names it in its refusal.
            if not cutting or "truncate_prompt_tokens" not in str(error):
                raise
            self._truncates = False
            data = line.ask(_Vectors, "embeddings", body).data
        data.sort(key=lambda vector: vector.index)
        if [vector.index for vector in data] != list(range(len(texts))):
            raise line.error(f"sent {len(data)} vectors for {len(texts)} texts.")
        return [vector.embedding for vector in data]


class _Line:
    """The connections of one call, and the deadline that its requests share."""

    def __init__(self, server: Server, http: httpx.Client, deadline: float | None) -> None:
        self.server, self.http = server, http
        self.deadline = float("inf") if deadline is None else deadline
        self.failure: BaseException | None = None
        self.failed = threading.Event()

    def __enter__(self) -> "_Line":
        return self

    def __exit__(self, *_: object) -> None:
        self.failed.set()
        self.http.close()

    def each(
        self,
        do: Callable[[Work], Result],
        work: Sequence[Work],
        on_result: Callable[[], None] = lambda: None,
    ) -> list[Result]:
        """Several at a time, in order. Once one has failed for good, no other is sent."""

        def guarded(piece: Work) -> Result:
            try:
                return do(piece)
            except ServerError as error:
                self.failure = self.failure or error
                self.failed.set()
                raise self.failure from None

        pool = ThreadPoolExecutor(self.server.concurrency)
        try:
            results = []
            for result in pool.map(guarded, work):
                results.append(result)
                on_result()
            return results
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def ask(self, shape: type[Shape], path: str, body: dict[str, Any] | None = None) -> Shape:
        trouble = "did not answer in time."
        for attempt in range(TRIES):
            seconds = min(self.server.seconds, self.deadline - time.time())
            if seconds <= 0 or self.failed.is_set():
                break
            pause = FIRST_PAUSE_S * 2**attempt
            try:
                response = self.http.request(
                    "GET" if body is None else "POST",
                    path,
                    json=body,
                    timeout=httpx.Timeout(seconds, connect=min(seconds, CONNECT_S)),
                )
            except httpx.TimeoutException:
                trouble = f"did not answer within {seconds:.0f} s."
            except httpx.HTTPError as error:
                trouble = f"cannot be reached ({type(error).__name__}). Is it running?"
            else:
                if response.is_success:
                    return self._read(shape, path, response)
                trouble = self._refusal(path, response)
                if response.status_code not in _PASSING:
                    break
                asked = response.headers.get("Retry-After", "")
                pause = min(max(pause, int(asked) if asked.isdecimal() else 0), LONGEST_PAUSE_S)
            if attempt == TRIES - 1 or time.time() + pause > self.deadline:
                break
            self.failed.wait(pause)
        raise self.error(trouble)

    def error(self, trouble: str) -> ServerError:
        return ServerError(f"The server at {self.server.prefix}_URL {trouble}")

    def _read(self, shape: type[Shape], path: str, response: httpx.Response) -> Shape:
        try:
            return shape.model_validate_json(response.text)
        except ValidationError:
            raise self.error(f"answered /{path}, but not as an OpenAI-compatible one.") from None

    def _refusal(self, path: str, response: httpx.Response) -> str:
        status, prefix = response.status_code, self.server.prefix
        # Such an answer may quote a part of the key.
        if status in (401, 403):
            return f"refused the key ({status}). Check {prefix}_KEY."
        said = " ".join(self.without_key(_complaint(response)).split())[:300].rstrip(".")
        hint = ""
        if status == 404 and path == "embeddings":
            hint = " It may serve no embeddings: vLLM needs “--runner pooling” for them."
        elif status == 404:
            hint = f" Check the address, and {prefix}_MODEL."
        return f"answered /{path} with {status}: {said or response.reason_phrase}.{hint}"

    def without_key(self, text: str) -> str:
        """For decoded text, since JSON may spell any of a key's characters as an escape."""
        # A shorter key, such as vLLM's customary "EMPTY", is no secret and may be a word.
        return text.replace(self.server.key, "[key]") if len(self.server.key) > 7 else text


def _complaint(response: httpx.Response) -> str:
    try:
        body = response.json()
    except ValueError:
        return ""
    said = (body.get("error") or body.get("detail") or body) if isinstance(body, dict) else body
    return str(said.get("message", said) if isinstance(said, dict) else said)
