"""Reads an MTurk batch file or a Prolific export. Demographic columns are never kept."""

from agents.errors import InputError
from collection.formats.files import File
from collection.formats.tables import Table, column_key, read_table
from collection.recruiters.reconciliation import Submission

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 50_000

_WORKER = ("WorkerId", "Participant id")
_SUBMISSION = ("AssignmentId", "Submission id", "session_id")
_STATUS = ("AssignmentStatus", "Status")
_CODE = ("Answer.surveycode", "Completion code", "entered_code")
_LONGEST_CELL = 200


def read_submissions(file: File) -> list[Submission]:
    table = read_table(file, (*_WORKER, *_SUBMISSION, *_STATUS, *_CODE))
    if table.column(*_WORKER) is None:
        raise InputError(
            f"{table.name}, line {table.header_line}: there is no column “WorkerId” or "
            "“Participant id”, so this is not an MTurk batch file or a Prolific export."
        )
    if not 0 < len(table.rows) <= MAX_ROWS:
        raise InputError(f"{table.name} must list from 1 to {MAX_ROWS:,} submissions.")
    columns = (*(table.require(*names) for names in (_SUBMISSION, _WORKER, _STATUS)), _code(table))
    submissions = []
    for row in table.rows:
        submission = Submission(*(row.get(column)[:_LONGEST_CELL] for column in columns))
        if not (submission.id or submission.worker_id):
            raise InputError(f"{table.place(row)}: this row names nobody. Remove it.")
        submissions.append(submission)
    return submissions


def _code(table: Table) -> int:
    """A requester names the field of an MTurk survey link as they like."""
    keys = list(map(column_key, table.header))
    answers = [n for n, key in enumerate(keys) if key.startswith("answer") and "code" in key]
    return answers[0] if len(answers) == 1 else table.require(*_CODE)
