"""Log lines that hold neither the tokens in links nor anything that a person wrote."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError

_LONG_SEGMENT = re.compile(r"(?<=/)[\w:.~=%-]{20,}")
_QUERY = re.compile(r"\?[^\s'\"]+")
# These speak of the machine. Any other error may quote the text that caused it.
_IMPERSONAL = (OSError, ImportError, MemoryError, OperationalError, InterfaceError)


def _blanked(text: str) -> str:
    return _QUERY.sub("?…", _LONG_SEGMENT.sub("…", text))


class WithoutTokens(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        record.message = _blanked(record.message)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have left its own wording of the error here.
        record.exc_text = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        parts, error, seen = [], ei[1], set()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            told = settings.DEBUG or isinstance(error, _IMPERSONAL)
            cause = f": {_blanked(str(error))}" if told else ""
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(
                f"Traceback (most recent call last):\n{frames}{type(error).__name__}{cause}"
            )
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\n\nwhich led to\n\n".join(reversed(parts))


class JsonLines(WithoutTokens):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _blanked(record.getMessage()),
        }
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps(line, ensure_ascii=False)
