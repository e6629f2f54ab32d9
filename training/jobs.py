"""The jobs of this app."""

from negolab.jobs import job_kind
from training.trained.kinds import KINDS, job_name
from training.trained.shelf import train

for _name, _kind in KINDS.items():
    job_kind(job_name(_name), title=f"Train {_kind.title}", queue=_kind.queue)(train)
