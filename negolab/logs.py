"""Keeps out of the logs the tokens that workers' links, invitations and sign-in links carry."""

import logging
import re

_LONG_SEGMENT = re.compile(r"(?<=/)[\w:.~=%-]{20,}")
_QUERY = re.compile(r"\?[^\s'\"]+")


class WithoutTokens(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        record.message = _QUERY.sub("?…", _LONG_SEGMENT.sub("…", record.message))
        return super().formatMessage(record)
