"""Stand-ins for MTurk and Prolific on loopback, written from the platforms' documentation."""

import html
import json
import re
import threading
import time
import uuid
from decimal import Decimal
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa


class HangUp(Exception):
    """Close the connection with no answer."""


class StandIn:
    host = "127.0.0.1"

    def __init__(self):
        stand_in, self.requests = self, []

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                url = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                stand_in.requests.append(f"{self.command} {url.path}")
                try:
                    status, content = stand_in.answer(
                        self.command, url.path, dict(parse_qsl(url.query)), self.headers, body
                    )
                except HangUp:
                    return
                page = isinstance(content, str)
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if page else "application/json")
                self.send_header("Retry-After", "0")
                self.end_headers()
                self.wfile.write((content if page else json.dumps(content)).encode())

            do_GET = do_POST = do_PATCH = respond

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://{self.host}:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def count(self, ending):
        return sum(request.endswith(ending) for request in self.requests)


class MTurk(StandIn):
    """To a browser, localhost is another site than the 127.0.0.1 that negolab runs on."""

    host = "localhost"

    def __init__(self):
        super().__init__()
        self.submitted = []

    def task(self, external_url, **parameters):
        return f"{self.url}/task?{urlencode({'url': external_url, **parameters})}"

    def answer(self, method, path, query, headers, body):
        if (method, path) == ("POST", "/mturk/externalSubmit"):
            self.submitted.append((dict(parse_qsl(body)), headers.get("Referer")))
            return 200, "<h1>Submitted</h1>"
        if path != "/task":
            return 404, ""
        source = html.escape(f"{query.pop('url')}?{urlencode(query)}")
        sandbox = "allow-forms allow-popups allow-same-origin allow-scripts"
        return (
            200,
            f'<iframe src="{source}" sandbox="{sandbox}" width="1100" height="700"></iframe>',
        )


@cache
def private_key(name):
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def refusal(status, detail):
    return status, {"error": {"status": status, "detail": detail}}


class Prolific(StandIn):
    """`paid` has an entry each time that a bonus is paid, so paying twice shows.

    `faults` maps the end of a path to functions, each used once, that get the ordinary handler.
    """

    TOKEN = "secret-token-0123456789"
    WORKSPACE = "workspace1"

    def __init__(self):
        super().__init__()
        self.studies, self.submissions, self.quotes, self.paid = {}, [], {}, []
        self.faults, self.key_ids, self.currency, self.page_size = {}, ["first"], "GBP", 2

    def submission(self, worker, status, code=None):
        self.submissions[:] = [row for row in self.submissions if row["participant_id"] != worker]
        row = {"id": f"s{worker}", "participant_id": worker, "status": status, "study_code": code}
        self.submissions.append(row)

    def sign(self, audience, values, kid="first", key=None, **claims):
        now = int(time.time())
        payload = {
            "iss": "https://www.prolific.com",
            "iat": now,
            "exp": now + 120,
            "aud": audience,
            "sub": values["SESSION_ID"],
            "prolific": {"workspace_id": self.WORKSPACE} | values,
        }
        return jwt.encode(payload | claims, private_key(key or kid), "RS256", {"kid": kid})

    def answer(self, method, path, query, headers, body):
        def ordinary():
            if path == "/.well-known/study/jwks.json":
                return 200, {"keys": [self._public(kid) for kid in self.key_ids]}
            if headers.get("Authorization") != f"Token {self.TOKEN}":
                return refusal(401, "Invalid token.")
            route = f"{method} {path.removeprefix('/api/v1/')}"
            return self._api(route, query, json.loads(body or "{}"))

        for ending, faults in self.faults.items():
            if path.endswith(ending) and faults:
                return faults.pop(0)(ordinary)
        return ordinary()

    def _public(self, kid):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(private_key(kid).public_key(), as_dict=True)
        return key | {"kid": kid, "alg": "RS256", "use": "sig"}

    def _api(self, route, query, body):
        if route == "POST studies/":
            codes = [entry["code"] for entry in body["completion_codes"]]
            if len(set(codes)) < len(codes) or not isinstance(body["reward"], int):
                return refusal(400, "Codes must be unique, and the reward is in cents.")
            name = f"study{len(self.studies) + 1}"
            self.studies[name] = body | {"id": name, "status": "UNPUBLISHED"}
            return 201, self.studies[name]
        if found := re.fullmatch(r"(\w+) studies/(\w+)/(.*)", route):
            if found[2] not in self.studies:
                return refusal(404, "Not found.")
            return self._study(
                f"{found[1]} {found[3]}".strip(), self.studies[found[2]], query, body
            )
        if route == "POST submissions/bulk-approve/":
            for row in self.submissions:
                if row["id"] in body["submission_ids"]:
                    row["status"] = "APPROVED"
            return 200, "Bulk approve in progress"
        if route == "POST submissions/bonus-payments/":
            lines = [tuple(line.split(",")) for line in body["csv_bonuses"].split("\n")]
            known = {row["participant_id"] for row in self.submissions}
            if strangers := [who for who, _ in lines if who not in known]:
                return refusal(400, {"csv_bonuses": [f"Not in this study: {strangers[0]}"]})
            cents = int(sum(Decimal(amount) for _, amount in lines) * 100)
            name = uuid.uuid4().hex
            self.quotes[name] = lines
            return 201, {"id": name, "amount": cents, "total_amount": cents * 4 // 3}
        if found := re.fullmatch(r"POST bulk-bonus-payments/(\w+)/pay/", route):
            self.paid += self.quotes[found[1]]
            return 202, "Accepted"
        return refusal(404, "Not found.")

    def _study(self, route, study, query, body):
        if route == "PATCH":
            study |= body
        elif route == "POST transition/":
            moves = {"UNPUBLISHED PUBLISH": "ACTIVE", "ACTIVE PAUSE": "PAUSED"}
            moved = (moves | {"PAUSED START": "ACTIVE"}).get(f"{study['status']} {body['action']}")
            if not moved:
                return refusal(400, "This transition is not allowed.")
            study["status"] = moved
        elif route == "GET cost/":
            cents = study["reward"] * study["total_available_places"]
            parts = {"rewards": cents, "fees": cents // 3, "tax": 0}
            costs = {name: {"amount": n, "currency": self.currency} for name, n in parts.items()}
            return 200, {"rewards": costs}
        elif route == "GET submissions/":
            size = min(int(query["limit"]), self.page_size)
            return 200, {"results": self.submissions[int(query["offset"]) :][:size]}
        return 200, study
