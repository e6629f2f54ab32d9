"""Walks every page that the demo's home leads to, and then the tutorial."""

import os
import re
import subprocess
import sys
from collections import deque
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from collection.demo import STUDIES
from negolab import processes
from negolab.discovery import app_modules
from tests.harness.axe import barriers, route_of
from tests.harness.server import Server

CHARTED = {
    "studies/job-natural/dashboard/?pilot=latest": "Workers' intents",
    "studies/job-biased/dashboard/?pilot=latest": "Solicited intent obtained",
    "studies/job-adaptive/dashboard/?pilot=latest": "New F1",
    "studies/travel/dashboard/?pilot=latest": "Deals",
    "studies/sogo/report/?pilot=latest": "simulated workers",
    "queues/sample-label/agreement/": "Simulated annotators",
    "queues/sample-rate/ratings/": "Simulated annotators",
    "queues/sample-post-edit/edits/": "Simulated annotators",
    "queues/sample-compare/result/": "Simulated annotators",
}
KINDS = ("label", "post-edit", "rate", "verify", "compare", "adjudicate")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    demo = Server(folder / "log", "demo", NEGOLAB_HOME=str(folder / "home"))
    try:
        demo.start()
        yield demo
        assert "Traceback" not in demo.log
    finally:
        demo.stop()


@pytest.fixture(scope="module")
def visit(browser, demo):
    with browser.new_context(base_url=f"{demo.url}/p/default/") as context:
        page = context.new_page()
        page.goto(re.findall(r"http://\S+", demo.log)[1])
        page.get_by_role("button", name="Sign in as researcher").click()
        page.wait_for_url("**/p/default/")
        yield page


@pytest.mark.parametrize(("path", "words"), CHARTED.items())
def test_the_sample_fills_the_reports_and_is_marked(visit, path, words):
    assert visit.goto(path).ok
    shown = visit.inner_text("main")
    assert words in shown
    assert "simulated" in shown.lower()
    assert visit.locator("main svg, main table").count()
    assert not visit.locator(".empty").count()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_queue_has_work_for_the_visitor(visit, kind):
    visit.goto(f"queues/sample-{kind}/")
    visit.get_by_role("button", name="Join and annotate").click()
    visit.wait_for_selector("#transcript .words")
    assert barriers(visit) == []


def test_every_page_has_the_one_menu_and_no_serious_barrier(visit):
    waiting, seen, found = deque(["./"]), set(), []
    while waiting:
        response = visit.request.get(url := waiting.popleft())
        assert response.ok, url
        if "attachment" in response.headers.get("content-disposition", ""):
            continue
        if not response.headers["content-type"].startswith("text/html"):
            continue
        visit.goto(url)
        expect(visit.get_by_text("Measuring…")).to_have_count(0)
        visit.wait_for_load_state()
        assert visit.get_by_role("navigation", name="Project").count() == 1, url
        found += barriers(visit)
        for link in visit.eval_on_selector_all("a[href]", "links => links.map(a => a.href)"):
            screen = (route_of(link), "pilot=" in link)
            if urlsplit(link).path.startswith("/p/") and screen not in seen:
                seen.add(screen)
                waiting.append(link)
    assert found == []
    assert len(seen) > 60


def test_the_tutorial_runs_as_written(demo, tmp_path):
    page = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=tmp_path,
        env=processes.environment() | demo.environment | path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Saved “reader”" in done.stdout
    assert '"acts"' in (tmp_path / "read.jsonl").read_text()
    assert (tmp_path / "lab.tar").exists()


def test_it_leaves_a_labs_own_data_alone(project, make_corpus):
    own = [make_corpus(name=name) for name in (*STUDIES, "synthetic-trips")]
    for module in app_modules("demo"):
        module.seed(project)
    assert list(project.corpora.order_by("pk")) == own
    assert not (project.studies.exists() or project.queues.exists() or project.jobs.exists())
