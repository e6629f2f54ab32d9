import io
import json
import sqlite3
import tarfile
from contextlib import closing

from tests.harness.server import Server


def files_of(home):
    root = home.folder / "files"
    kept = (p for p in root.rglob("*") if p.is_file() and p.parent != root / "locks")
    return {p.relative_to(root): p.read_bytes() for p in kept}


def test_a_backup_comes_back_whole_on_postgresql_and_from_there_on_sqlite(
    lived_in, home, postgres, tmp_path
):
    lived_in("backup", tmp_path / "first.tar")
    assert (tmp_path / "first.tar").stat().st_mode & 0o077 == 0
    there, back = home("there", DATABASE_URL=postgres.database("there")), home("back")
    assert there("restore", tmp_path / "first.tar")["saved"] is None
    assert there("restore", tmp_path / "first.tar", "--replace")["saved"]
    there("backup", tmp_path / "second.tar")
    back("restore", tmp_path / "second.tar")

    rows = lived_in.rows()
    assert len(rows) > 1000
    assert back.rows() == rows
    assert files_of(back) == files_of(lived_in) != {}
    assert (back.folder / "secret-key").read_text() == (lived_in.folder / "secret-key").read_text()


def test_both_work_under_a_running_server_and_what_is_replaced_is_kept(home, tmp_path):
    lab = home("lab", used=True)
    server = Server(tmp_path / "log.txt", **lab.environment)
    server.start()
    try:
        lab("backup", tmp_path / "early.tar")
        early = lab.rows()
        pilot = ("simulate", "job-biased", "--workers", 1, "--url", server.url)
        assert lab(*pilot)["finished"] == 1
        assert "--replace" in lab.refusal("restore", tmp_path / "early.tar")
        saved = lab("restore", tmp_path / "early.tar", "--replace")["saved"]
        assert lab.rows() == early
        assert lab(*pilot)["finished"] == 1
    finally:
        server.stop()
    assert home("spare")("restore", saved)["rows"] > len(early)
    assert "Traceback" not in server.log


def test_a_backup_that_cannot_be_restored_changes_nothing(home, tmp_path):
    lab, whole = home("lab", used=True), tmp_path / "whole.tar"
    lab("backup", whole)
    assert "already there" in lab.refusal("backup", whole)
    before = lab.rows()
    (tmp_path / "cut.tar").write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    for name, member in (("newer", "backup.json"), ("escaping", "../../outside")):
        with tarfile.open(tmp_path / f"{name}.tar", "w") as archive:
            entry, data = tarfile.TarInfo(member), json.dumps({"format": 2}).encode()
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    for name, cause in (
        ("cut", "cut short"),
        ("newer", "newer negolab"),
        ("escaping", "not a whole"),
    ):
        assert cause in lab.refusal("restore", tmp_path / f"{name}.tar", "--replace")
    lab.environment["NEGOLAB_SECRET_KEY"] = "another key"
    assert "pseudonyms depend" in lab.refusal("restore", whole, "--replace")
    assert lab.rows() == before
    assert not (tmp_path / "outside").exists()


def test_one_command_moves_a_lab_to_postgresql_where_it_goes_on(home, lived_in, postgres):
    lab = home("lab", used=True)
    assert "Set DATABASE_URL" in lab.refusal("move-to-postgres")
    lab.environment["DATABASE_URL"] = postgres.database("moved")
    with closing(sqlite3.connect(lab.folder / "negolab.sqlite3")) as server:
        server.execute("SELECT * FROM negolab_project").fetchall()
        assert "Stop the server first" in lab.refusal("move-to-postgres")
    lab("move-to-postgres")
    assert lab.rows() == lived_in.rows()
    assert lab("simulate", "job-biased", "--workers", 1)["finished"] == 1
    assert "has data already" in lab.refusal("move-to-postgres")
