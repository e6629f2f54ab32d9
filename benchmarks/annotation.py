"""The annotator's view in Chromium: `python -m benchmarks.annotation [--dialogues 5000]`.

A real server on an empty SQLite home hands out generated dialogues of 20 turns. A script labels
some by keyboard, a turn every 100 ms. A time runs from the key's event to the end of the first
frame painted after the page has changed. It exits non-zero if a next dialogue takes 100 ms or more.
"""

import argparse
import os
import random
import shutil
import statistics
import sys
import tempfile

import django
from playwright.sync_api import Page, sync_playwright

from agents.dialogue import Dialogue, Turn
from benchmarks.serving import serving

TARGET_MS = 100
TURNS = 20
PACE_MS = 100
_TITLES = {
    "label": "key to next turn",
    "dialogue": "Enter to next dialogue",
    "cpu": "CPU of the page's thread for that",
}
_WORDS = "we could add the boat trip if you lower that price for four nights at this lodge"
# A message posted from an animation frame's callback arrives once that frame has been painted.
_STOPWATCH = """() => {
  window.times = {label: [], dialogue: []};
  const shown = () => document.querySelector(".current")?.textContent;
  document.addEventListener("keydown", (event) => {
    const [before, times] = [shown(), window.times[event.key === "Enter" ? "dialogue" : "label"]];
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.push(performance.now() - event.timeStamp);
    const changed = () => shown() !== before && (event.key !== "Enter" || shown());
    const look = () => (changed() ? port2.postMessage(0) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  }, true);
}"""


def generated(count: int) -> list[Dialogue]:
    rng, words = random.Random(0), _WORDS.split()
    return [
        Dialogue(
            f"d{number}",
            tuple(
                Turn(("traveler", "agent")[turn % 2], " ".join(rng.choices(words, k=22)))
                for turn in range(TURNS)
            ),
        )
        for number in range(count)
    ]


def furnish(count: int) -> tuple[str, str]:
    """Makes the queue. Returns the paths of a sign-in link and of the annotator's view."""
    from annotation.queues.lifecycle import create_queue
    from annotation.queues.tabs import queue_url
    from annotation.schemes.catalogue import adopt, preset
    from collection.store.staging import add_all
    from negolab.accounts.links import first_researcher, issue_link
    from negolab.installation import set_up
    from negolab.models import Project

    set_up()
    project = Project.objects.get()
    user = first_researcher(project)
    corpus, _ = add_all(project, "generated", generated(count))
    schemes = [adopt(corpus, preset("trip-strategies"))]
    queue = create_queue(corpus, "speed", "label", schemes=schemes, annotators=[user])
    return issue_link(user), queue_url(queue, "queues:work")


def annotate(page: Page, count: int) -> dict[str, list[float]]:
    page.wait_for_selector("#saving[data-state=saved]")
    page.evaluate(_STOPWATCH)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    cpu = []
    for done in range(1, count + 1):
        for turn in range(TURNS):
            page.keyboard.press(str(1 + turn % 8))
            page.wait_for_timeout(PACE_MS)
        before = cpu_ms()
        page.keyboard.press("Enter")
        page.wait_for_function("done => window.times.dialogue.length >= done", arg=done)
        cpu.append(cpu_ms() - before)
    page.wait_for_selector("#saving[data-state=saved]")
    times: dict[str, list[float]] = page.evaluate("window.times")
    return times | {"cpu": cpu}


def measure(dialogues: int, labelled: int) -> tuple[dict[str, list[float]], int]:
    from collection.models import Label

    sign_in, work = furnish(dialogues)
    with serving() as server, sync_playwright() as playwright:
        program = os.environ.get("NEGOLAB_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(base_url=f"http://127.0.0.1:{server.port}")
        page.goto(sign_in)
        page.locator("main button").click()
        page.wait_for_url("**/p/**")
        page.goto(work)
        times = annotate(page, labelled)
    return times, Label.objects.count()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=int, default=5000, help="in the queue")
    parser.add_argument("--labelled", type=int, default=30, help="by the script")
    options = parser.parse_args()
    if not 0 < options.labelled < options.dialogues:
        parser.error("--labelled is at least 1, and less than --dialogues")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(NEGOLAB_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "negolab.settings"
        django.setup()
        times, stored = measure(options.dialogues, options.labelled)
    for name, title in _TITLES.items():
        median, slowest = statistics.median(times[name]), max(times[name])
        print(f"{title}: median {median:.0f} ms, slowest {slowest:.0f} ms of {len(times[name])}")
    print(f"labels stored: {stored} of {options.labelled * TURNS}")
    complete = stored == options.labelled * TURNS and len(times["dialogue"]) == options.labelled
    met = complete and max(times["dialogue"]) < TARGET_MS
    print(f"every next dialogue in under {TARGET_MS} ms: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
