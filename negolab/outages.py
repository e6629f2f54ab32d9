"""Tells a full disk and a lost database from a bug, and answers a page that meets one."""

import errno
import logging
import sqlite3

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

FULL_DISK = "The server's disk is full, so that was not saved."

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, and a log that cannot grow, as a failed write.
_SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRES_NO_ROOM = "53100"
# The classes of SQLSTATE for a broken connection and a server that is shutting down.
_POSTGRES_AWAY = ("08", "57P")


def is_full_disk(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        (isinstance(error, OSError) and error.errno in _NO_ROOM)
        or getattr(cause, "sqlite_errorcode", None) in _SQLITE_NO_ROOM
        or getattr(cause, "sqlstate", None) == _POSTGRES_NO_ROOM
    )


def is_lost_database(error: BaseException) -> bool:
    if connection.vendor != "postgresql" or not isinstance(
        error, OperationalError | InterfaceError
    ):
        return False
    # Without a state, the error is the driver's own: no server has answered.
    state = getattr(error.__cause__, "sqlstate", None)
    return state is None or state.startswith(_POSTGRES_AWAY)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_full_disk(error):
            status, heading = 507, FULL_DISK
        elif is_lost_database(error):
            status, heading = 503, "The server's database is out of reach."
        else:
            return None
        logger.error(heading)
        page = render_to_string("negolab/outage.html", {"heading": heading})
        return HttpResponse(page, status=status, headers={"Retry-After": "5"})
