import gzip
import io
import json
import subprocess
import sys
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command

from collection.formats import limits
from collection.formats.downloads import DOWNLOADS
from collection.models import Corpus, Dialogue, Label, Scheme


def lines(count, word="Hi", **turn):
    turns = [{"speaker": "a", "text": word, **turn}]
    return "".join(json.dumps({"format": 1, "id": n, "turns": turns}) + "\n" for n in range(count))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def hollow_tar():
    return gzip.compress(tarfile.TarInfo(".hidden").tobuf() + bytes(1_500_000))


def everything():
    schemes = list(Scheme.objects.values_list("key", "type", "options"))
    return Corpus.with_hidden.count(), Dialogue.objects.count(), Label.objects.count(), schemes


def test_archives_are_opened_and_other_files_are_named(run_import):
    files = {
        "set/one.jsonl.gz": gzip.compress(lines(2).encode("utf-16")),
        "set/two.csv": "speaker,text\na,Ho\n",
        "set/README.md": "About",
        "set/speakers.json": json.dumps({f"s{n}": {} for n in range(3000)}),
        "set/logo.png": b"\x89PNG\0\0\xff",
        "__MACOSX/set/._two.csv": b"\0\5",
    }
    report = run_import("all.zip", zipped(files))
    assert (report["dialogues"], report["formats"]) == (3, ["jsonl", "table"])
    assert [name.rpartition("/")[2] for name in report["ignored"]] == [
        "logo.png",
        "README.md",
        "speakers.json",
    ]


def test_a_repeated_import_adds_nothing_and_a_shared_id_loses_nothing(run_import, project):
    run_import("a.jsonl", lines(3, labels={"tone": ["warm"]}))
    other = lines(2, "Other", labels={"tone": ["cold", "curt"], "size": 2})
    assert run_import("b.jsonl", other)["renamed"] == 2
    before = everything()
    assert run_import("a.jsonl", lines(3))["skipped"] == 3
    assert run_import("b.jsonl", other)["skipped"] == 2
    assert everything() == before
    tone = project.corpora.get().schemes.get(key="tone")
    assert (tone.type, tone.names, tone.labels.count()) == ("set", ["warm", "cold", "curt"], 5)


@pytest.mark.parametrize("corpus", ["c", "new"])
@pytest.mark.parametrize("last", ['{"turns": [', "", "\0\1garbage"], ids=["cut", "empty", "binary"])
def test_a_failure_after_many_batches_leaves_nothing(run_import, corpus, last):
    run_import("a.jsonl", lines(1, labels={"tone": ["warm"]}))
    before = everything()
    files = {"1.jsonl": lines(900, "New", labels={"tone": ["cold"]}), "2.json": last}
    with pytest.raises(CommandError, match=r"all\.zip/2\.json"):
        run_import("all.zip", zipped(files), corpus=corpus)
    assert everything() == before


def test_labels_of_another_kind_are_refused(run_import):
    run_import("a.jsonl", lines(1, labels={"tone": ["warm"]}))
    with pytest.raises(
        CommandError, match=r"b\.jsonl.*holds a list of names, but this label is a number"
    ):
        run_import("b.jsonl", lines(1, "New", labels={"tone": 3}))


KILLED = """
import os, sys, django
django.setup()
from pathlib import Path
from collection.formats.importing import import_path
from negolab.models import Project
die = lambda *_: os.kill(os.getpid(), 9)
import_path(Project.objects.get(), Path(sys.argv[1]), "c", progress=die)
"""


@pytest.mark.django_db(transaction=True)
def test_a_killed_import_is_never_visible_and_the_next_one_clears_it(run_import, tmp_path):
    (path := tmp_path / "a.jsonl").write_text(lines(1200))
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -9
    assert Dialogue.objects.exists()
    assert not Corpus.objects.exists()
    assert not Dialogue.objects.usable().exists()
    assert run_import(path)["dialogues"] == 1200
    assert everything()[:2] == (1, 1200)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("big.csv", b"x" * 3_000_000, "larger than 2 MB"),
        ("big.gz", gzip.compress(b"x" * 3_000_000), "larger than 2 MB"),
        ("big.zip", zipped({f"{n}.md": b"x" * 1_500_000 for n in range(4)}), "unpacks to more"),
        ("hollow.zip", zipped({f"{n}.tgz": hollow_tar() for n in range(4)}), "unpacks to more"),
        ("deep.zip", zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "nested"),
        ("cut.gz", gzip.compress(lines(50).encode())[:-20], "damaged or cut off"),
        ("cut.zip", zipped({"a.jsonl": lines(50)})[:-30], "damaged or cut off"),
        ("odd.zip", zipped({"é.csv": "x"}).replace("é".encode(), b"\xff\xff"), "damaged"),
        ("notes.txt", b"Dear diary", "no dialogues in a known format"),
        ("empty.csv", b"", "is empty"),
    ],
    ids=range(10),
)
def test_files_past_a_limit_or_damaged_are_refused(run_import, monkeypatch, name, content, message):
    monkeypatch.setattr(limits, "FILE_BYTES", 2 * limits.MEGABYTE)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 4 * limits.MEGABYTE)
    with pytest.raises(CommandError, match=f"{name[:3]}.*{message}"):
        run_import(name, content)


def test_a_missing_path_or_an_unknown_format_is_named(run_import, tmp_path):
    with pytest.raises(CommandError, match="nowhere cannot be read: no such file"):
        run_import(tmp_path / "nowhere")
    with pytest.raises(CommandError, match="negochat"):
        run_import("a.jsonl", lines(1), "--format", "negocat")


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A local stand-in for GitHub. `host(path, content)` puts a file on it."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("NEGOLAB_CORPUS_HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")

        def put(path, content):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)

        yield put
        server.shutdown()


def test_a_folder_is_downloaded_at_its_commit_with_the_licence_shown(project, host, capsys):
    wanted = DOWNLOADS["negochat"]
    chat = json.dumps({"turns": [{"role": "Employer", "input": "Hello", "output": []}]})
    files = {f"repo-{wanted.commit}/{name}": chat for name in ("negochat/4.json", "old/5.json")}
    host(f"{wanted.repository}/archive/{wanted.commit}.zip", zipped(files))
    call_command("download", "negochat")
    assert "Licence: Apache-2.0" in capsys.readouterr().err
    corpus = project.corpora.get(name="negochat")
    assert [dialogue.key for dialogue in corpus.dialogues.all()] == ["4"]
    assert wanted.commit in corpus.notes


def test_a_download_from_the_page_fails_whole_and_can_be_retried(
    client, researcher, host, run_jobs
):
    wanted = DOWNLOADS["casino"]

    def put(number):
        chat = [{"dialogue_id": number, "chat_logs": [{"id": "a", "text": "Hi"}]}]
        host(
            f"{wanted.repository}/raw/{wanted.commit}/{wanted.files[number]}",
            json.dumps(chat).encode(),
        )

    put(0)
    put(1)
    client.force_login(researcher)
    assert "CC BY 4.0" in client.get("/p/default/corpora/import/").text
    client.post("/p/default/corpora/import/download/", {"name": "casino"})
    [job] = run_jobs()
    assert "casino_test.json answered 404" in job.error
    assert not Corpus.with_hidden.exists()
    put(2)
    client.post(f"/p/default/jobs/{job.pk}/retry/")
    assert run_jobs()[0].result["dialogues"] == 3
