"""Where each of the supervisor's children begins."""

import sys

from negolab.processes import follow_parent


def main(name: str, *arguments: str) -> None:
    follow_parent()
    if name == "web":
        from negolab.server.web import serve

        serve(int(arguments[0]))
    else:
        import django
        from django.conf import settings

        django.setup()
        from negolab.jobs.worker import Worker

        Worker(settings.JOB_SLOTS).serve()


if __name__ == "__main__":
    main(*sys.argv[1:])
