"""Reads an MTurk batch file or a Prolific export. Demographic columns are never kept."""

import re
from itertools import chain

from pydantic import BaseModel, Field, ValidationError

from agents.errors import InputError
from collection.formats.files import File
from collection.formats.tables import Table, column_key, read_table
from collection.recruiters.reconciliation import Submission

MAX_BYTES = 20 * 1024 * 1024
MAX_ROWS = 50_000

# The names of the submission's, the worker's, the status and the code columns.
_MTURK = (["AssignmentId"], ["WorkerId"], ["AssignmentStatus"], ["Answer.surveycode"])
_PROLIFIC = (
    ["Submission id", "session_id"],
    ["Participant id"],
    ["Status"],
    ["Completion code", "entered_code"],
)
_LONGEST_CELL = 200


_ANSWERED_CODE = re.compile(
    r"<QuestionIdentifier>surveycode</QuestionIdentifier>\s*<FreeText>([^<]{0,200})</FreeText>"
)


class _Assignment(BaseModel):
    id: str = Field(alias="AssignmentId", max_length=_LONGEST_CELL)
    worker_id: str = Field(alias="WorkerId", max_length=_LONGEST_CELL)
    status: str = Field(alias="AssignmentStatus")
    answer: str = Field("", alias="Answer")


class _Assignments(BaseModel):
    entries: list[_Assignment] = Field(alias="Assignments", min_length=1, max_length=MAX_ROWS)


def read_submissions(file: File) -> list[Submission]:
    # Windows PowerShell saves a command's output as UTF-16.
    if b'"Assignments":' in file.data[:2000].replace(b"\0", b""):
        return _from_command_line(file)
    table = read_table(file, chain(*_MTURK, *_PROLIFIC))
    layout = next((n for n in (_MTURK, _PROLIFIC) if table.column(*n[1]) is not None), None)
    if layout is None:
        raise InputError(
            f"{table.name}, line {table.header_line}: there is no column “WorkerId” or "
            "“Participant id”, so this is not an MTurk batch file or a Prolific export."
        )
    if not 0 < len(table.rows) <= MAX_ROWS:
        raise InputError(f"{table.name} must list from 1 to {MAX_ROWS:,} submissions.")
    columns = [*(table.require(*names) for names in layout[:3]), _code(table, layout[3])]
    submissions = []
    for row in table.rows:
        submission = Submission(*(row.get(column)[:_LONGEST_CELL] for column in columns))
        if not (submission.worker_id or (submission.id and submission.status)):
            raise InputError(f"{table.place(row)}: this row names nobody. Remove it.")
        submissions.append(submission)
    return submissions


def _code(table: Table, names: list[str]) -> int:
    """A requester names the field of an MTurk survey link as they like."""
    keys = list(map(column_key, table.header))
    answers = [n for n, key in enumerate(keys) if key.startswith("answer") and "code" in key]
    return answers[0] if len(answers) == 1 else table.require(*names)


def _from_command_line(file: File) -> list[Submission]:
    """The output of `aws mturk list-assignments-for-hit`, since our HITs belong to no batch."""
    try:
        entries = _Assignments.model_validate_json(file.text).entries
    except ValidationError as error:
        problem = error.errors()[0]
        place = ", ".join([file.name, *map(str, problem["loc"])])
        raise InputError(f"{place}: this is not a list of assignments. {problem['msg']}.") from None
    codes = (_ANSWERED_CODE.search(entry.answer) for entry in entries)
    return [
        Submission(entry.id, entry.worker_id, entry.status, code[1] if code else "")
        for entry, code in zip(entries, codes, strict=True)
    ]
