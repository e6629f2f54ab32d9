"""Work that outlasts a request. The job's row is the truth; Celery carries only its ID."""

from negolab.jobs.kinds import job_kind
from negolab.jobs.run import Run

__all__ = ["Run", "job_kind"]
