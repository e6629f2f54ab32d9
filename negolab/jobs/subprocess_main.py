"""The process that does one attempt at one job."""

import os
import sys

import django

from negolab.processes import follow_parent


def main(pk: str, attempt: str) -> None:
    follow_parent()
    # Live chats share the machine, and come first.
    os.nice(5)
    django.setup()
    from negolab.jobs.models import Job
    from negolab.jobs.work import perform
    from negolab.outages import is_lost_database

    try:
        perform(Job.objects.get(pk=pk, attempt=int(attempt)))
    except Exception as error:
        if not is_lost_database(error):
            raise
        print("The database went away. The job will go on when it is back.")
        sys.exit(os.EX_TEMPFAIL)


if __name__ == "__main__":
    main(*sys.argv[1:])
