"""A damaged file is read, or refused with a message. Any other exception fails the test."""

import csv
import gzip
import io
import json
import random
from importlib.resources import files

import pytest
import yaml
from django.core.management import CommandError, call_command

from agents.errors import InputError
from agents.games.domainfile import read_domain
from agents.games.genius import read_genius
from agents.games.travel.catalogue import built_in_catalogue
from agents.llm.shots import read_bank
from agents.wording.social.repertoire import repertoire_of
from collection.catalogues.sheet import read_catalogue
from collection.catalogues.writing import catalogue_rows
from collection.formats.files import File
from collection.models import Dialogue
from collection.recruiters.platform_files import read_submissions
from collection.studies.studyfile import read_design
from tests.harness.fuzzing import ROUNDS, bent, scratched
from training.ml.gru.scenarios import read_scenarios
from training.ml.trip.nli_file import read_pairs

OURS = {
    "format": 1,
    "id": "d1",
    "game": "job",
    "turns": [
        {
            "speaker": "employer",
            "text": "9 hours?",
            "acts": [{"intent": "Query", "issue": "Salary"}],
        },
        {"speaker": "candidate", "text": "No.", "labels": {"tone": ["firm"]}, "meta": {"a": 1}},
    ],
    "outcome": {"status": "deal", "terms": {"Salary": 1}, "scores": {"employer": 2}},
    "labels": {"fluency": 3},
}


def shipped(package, name):
    return files(package).joinpath(name).read_bytes()


def catalogue():
    csv.writer(out := io.StringIO()).writerows(catalogue_rows(built_in_catalogue()))
    return out.getvalue().encode()


def damaged(name, sound):
    rng = random.Random(name)
    data = yaml.safe_load(sound) if name.endswith(".yaml") else None
    data = json.loads(sound) if name.endswith(".json") else data
    for number in range(ROUNDS):
        yield json.dumps(bent(data, rng)).encode() if data and number % 2 else scratched(sound, rng)


READERS = {
    "domain.yaml": (
        shipped("agents.games", "job_candidate.yaml"),
        lambda file: read_domain(file.text, file.name),
    ),
    "study.yaml": (
        shipped("collection.studies", "presets/job-biased.yaml"),
        lambda file: read_design(file.text),
    ),
    "strategies.yaml": (
        shipped("agents.wording.social", "strategies.yaml"),
        lambda file: repertoire_of(file.text),
    ),
    "shots.yaml": (shipped("agents.llm", "shots.yaml"), lambda f: read_bank(f.text, f.name)),
    "catalogue.csv": (catalogue(), lambda file: read_catalogue(file, "Trips")),
    "batch.csv": (
        b"AssignmentId,WorkerId,AssignmentStatus,Answer.code\nA,W,Approved,X\n",
        read_submissions,
    ),
    "scenarios.txt": (b"1 4 4 1 1 2\n1 0 4 2 1 2\n", lambda f: read_scenarios(f.name, f.text)),
    "nli.json": (
        json.dumps(
            [
                {"sentence1": "I ski.", "sentence2": "No.", "label": label}
                for label in ("negative", "neutral", "positive") * 10
            ]
        ).encode(),
        lambda file: read_pairs(file.name, file.text),
    ),
}


def refusals(read, name, sound):
    read(File(name, sound))
    count = 0
    for data in damaged(name, sound):
        try:
            read(File(name, data))
        except (InputError, CommandError) as error:
            count += bool(str(error))
    return count


@pytest.mark.parametrize("name", READERS)
def test_a_researchers_file(name):
    sound, read = READERS[name]
    assert refusals(read, name, sound)


def test_a_genius_domain(corpora):
    texts = {path.name: path.read_text() for path in (corpora / "genius" / "Laptop").glob("*.xml")}
    for name, text in sorted(texts.items()):
        assert refusals(lambda f: read_genius("x", texts | {f.name: f.text}), name, text.encode())


def test_a_table_of_ratings(tmp_path, db):
    def read(file):
        (path := tmp_path / file.name).write_bytes(file.data)
        call_command("agreement", str(path), stdout=io.StringIO())

    assert refusals(read, "ratings.csv", b"item,ann,bo\n1,2,2\n2,3,1\n3,1,1\n")


def first_of(path):
    data = json.loads(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    )
    return json.dumps(data[:1]).encode()


def lines_of(path, count):
    return b"".join(path.read_bytes().splitlines(keepends=True)[:count])


CORPORA = {
    "ours.json": lambda root: json.dumps(OURS).encode(),
    "table.csv": lambda root: (
        b"dialogue,turn,speaker,text,intent\n1,1,a,Hi,Greet\n1,2,b,No,Reject\n"
    ),
    "negochat.json": lambda root: (root / "negochat/0.json").read_bytes(),
    "casino.json": lambda root: first_of(root / "casino/casino_valid.json"),
    "craigslist.json": lambda root: first_of(root / "craigslist/dev.json.gz"),
    "jobinterview.json": lambda root: first_of(root / "jobinterview/ji.test.json"),
    "dealornodeal.txt": lambda root: lines_of(root / "dealornodeal/data.txt", 2),
    "deal.csv": lambda root: lines_of(root / "deal/sample_dataset.csv", 5),
}


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_is_imported_or_leaves_nothing(name, corpora, project, tmp_path):
    def read(file):
        (path := tmp_path / file.name).write_bytes(file.data)
        before, corpus = Dialogue.objects.count(), f"c{project.corpora.count()}"
        try:
            call_command("import", str(path), "--corpus", corpus, stdout=io.StringIO())
        except CommandError:
            assert Dialogue.objects.count() == before
            raise

    assert refusals(read, name, CORPORA[name](corpora))
