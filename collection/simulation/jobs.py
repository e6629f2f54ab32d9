"""A pilot as a job."""

from typing import Any

from negolab.jobs import Run, job_kind

KIND = "simulate"


@job_kind(KIND, title="Pilot with simulated workers")
def simulate(run: Run) -> dict[str, Any]:
    from collection.simulation.pilot import Pilot, run_pilot, study_named

    settings = dict(run.params)
    study, pilot = study_named(settings.pop("study")), Pilot(**settings)

    def progress(done: int) -> None:
        run.progress(
            done / pilot.workers, f"{done} of {pilot.workers} simulated workers are through"
        )

    progress(0)
    cohort, report = run_pilot(study, pilot, progress)
    return report | {"url": cohort.url("dashboard:home")}
