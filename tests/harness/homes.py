import json

from tests.harness.commands import negolab


class Home:
    """An installation apart from the tests' own, used only through its commands."""

    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "negolab.settings",
            "NEGOLAB_HOME": str(folder),
        }
        self.environment |= {"DATABASE_URL": "", "REDIS_URL": ""} | environment

    def __call__(self, *words):
        return json.loads(self.output(*words, "--json"))

    def output(self, *words):
        done = negolab(*words, **self.environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *words):
        done = negolab(*words, **self.environment)
        assert done.returncode and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def rows(self):
        done = negolab("dumpdata", "--all", **self.environment)
        return sorted(json.loads(done.stdout), key=lambda row: (row["model"], str(row["pk"])))
