"""Prolific's API, as one project may use it."""

import logging
import time
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, TypeVar

import httpx
from pydantic import BaseModel, StringConstraints, ValidationError

from agents.errors import InputError
from collection.recruiters.operator import prolific_api_url, prolific_token
from negolab.models import Project

logger = logging.getLogger(__name__)

TIMEOUT_S = 30
_PAGE = 100
_TRIES = 4
_LONGEST_PAUSE_S = 30

# These go into addresses.
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Shape = TypeVar("Shape", bound=BaseModel)


class ProlificError(InputError):
    """Prolific refused, did not answer, or answered with something else. Never holds the token."""


class Code(BaseModel):
    code: str | None = None


class RemoteStudy(BaseModel):
    """`reward` is in cents of the account's currency."""

    id: Id
    status: str
    external_study_url: str | None = None
    is_external_study_url_secure: bool | None = None
    reward: Decimal
    total_available_places: int
    completion_codes: list[Code] | None = None


class Amount(BaseModel):
    amount: Decimal
    currency: str


class _Costs(BaseModel):
    rewards: Amount
    fees: Amount | None = None
    tax: Amount | None = None
    rep_sample_fees: Amount | None = None
    rep_sample_tax: Amount | None = None


class _StudyCost(BaseModel):
    rewards: _Costs


class RemoteSubmission(BaseModel):
    """`status` is any text, because there are undocumented ones."""

    id: Id
    participant_id: str | None = None
    status: str
    study_code: str | None = None


class _Submissions(BaseModel):
    results: list[RemoteSubmission]


class Quote(BaseModel):
    """Amounts are in cents. `amount` is what the participants get, before fees."""

    id: Id
    amount: Decimal
    total_amount: Decimal


class Api:
    """With `hurried`, a worker is waiting for the answer: ask once, and not for long."""

    def __init__(self, project: Project, *, hurried: bool = False) -> None:
        self._token = prolific_token(project)
        self._timeout, self._tries = (5, 1) if hurried else (TIMEOUT_S, _TRIES)
        # Loading the certificates takes longer than most requests.
        self._tls = httpx.create_ssl_context()

    def study(self, study_id: str) -> RemoteStudy:
        return _read(RemoteStudy, self._send("GET", f"studies/{study_id}/"))

    def create_study(self, fields: dict[str, Any]) -> RemoteStudy:
        return _read(RemoteStudy, self._send("POST", "studies/", fields))

    def update_study(self, study_id: str, fields: dict[str, Any]) -> RemoteStudy:
        return _read(RemoteStudy, self._send("PATCH", f"studies/{study_id}/", fields))

    def transition(self, study_id: str, action: str) -> RemoteStudy:
        answer = self._send("POST", f"studies/{study_id}/transition/", {"action": action})
        return _read(RemoteStudy, answer)

    def cost(self, study_id: str) -> Amount | None:
        """In cents, once every place is taken. It is our only way to learn the currency.

        None if Prolific does not say, which its documentation allows.
        """
        try:
            answer = self._send("GET", f"studies/{study_id}/cost/?is_projected=true")
            costs = _read(_StudyCost, answer).rewards
        except ProlificError as error:
            logger.warning("The cost of the Prolific study %s is unknown: %s", study_id, error)
            return None
        total = sum((part.amount for _, part in costs if part), Decimal(0))
        return Amount(amount=total, currency=costs.rewards.currency.upper())

    def submissions(self, study_id: str) -> list[RemoteSubmission]:
        """Reads until a page brings nothing new, since the server may choose its own page size."""
        found: dict[str, RemoteSubmission] = {}
        while True:
            seen = len(found)
            query = f"ordering=started_at&limit={_PAGE}&offset={seen}"
            answer = self._send("GET", f"studies/{study_id}/submissions/?{query}")
            found |= {entry.id: entry for entry in _read(_Submissions, answer).results}
            if len(found) == seen:
                return list(found.values())

    def approve(self, submission_ids: Sequence[str]) -> None:
        self._send("POST", "submissions/bulk-approve/", {"submission_ids": list(submission_ids)})

    def quote(self, study_id: str, lines: str) -> Quote:
        """Pays nothing."""
        fields = {"study_id": study_id, "csv_bonuses": lines}
        return _read(Quote, self._send("POST", "submissions/bonus-payments/", fields))

    def pay(self, quote_id: str) -> None:
        """Pays again each time that it arrives, so it is sent once whatever comes back."""
        self._check(self._request("POST", f"bulk-bonus-payments/{quote_id}/pay/", {}))

    def _send(self, method: str, path: str, body: object = None) -> httpx.Response:
        response = self._request(method, path, body)
        for tried in range(1, self._tries):
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
            asked = response.headers.get("Retry-After", "")
            time.sleep(min(int(asked) if asked.isdecimal() else 2**tried, _LONGEST_PAUSE_S))
            response = self._request(method, path, body)
        return self._check(response)

    def _request(self, method: str, path: str, body: object) -> httpx.Response:
        """httpx neither retries nor follows a redirect unless it is told to."""
        try:
            return httpx.request(
                method,
                f"{prolific_api_url()}/api/v1/{path}",
                json=body,
                headers={"Authorization": f"Token {self._token}"},
                timeout=self._timeout,
                verify=self._tls,
            )
        except httpx.HTTPError as error:
            raise ProlificError(f"No answer came from Prolific ({type(error).__name__}).") from None

    def _check(self, response: httpx.Response) -> httpx.Response:
        if response.is_success:
            return response
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise ProlificError("Prolific does not accept this project's API token.")
        said = " ".join(_detail(response).replace(self._token, "…").split())[:500]
        raise ProlificError(f"Prolific answered with status {response.status_code}: {said}")


def _detail(response: httpx.Response) -> str:
    try:
        return str(response.json()["error"]["detail"])
    except (ValueError, LookupError, TypeError):
        return response.text


def _read(shape: type[Shape], response: httpx.Response) -> Shape:
    try:
        return shape.model_validate_json(response.content)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the body"
        raise ProlificError(f"Prolific's answer is not as documented, at {place}.") from None
