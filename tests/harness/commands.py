import subprocess

from negolab import processes


def negolab(*arguments, **environment):
    """Run the command in a process of its own, as a user does."""
    return subprocess.run(
        processes.module_command("negolab", *map(str, arguments)),
        env=processes.environment() | environment,
        capture_output=True,
        text=True,
    )
