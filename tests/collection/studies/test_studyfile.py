"""Study files as people write and save them."""

import re
from pathlib import Path
from typing import get_args, get_origin

import pytest
import yaml

from agents.errors import InputError
from collection.studies.design import Design
from collection.studies.mistakes import bare, is_record
from collection.studies.review import review
from collection.studies.studyfile import decoded, design_text, read_design

BASE = "title: Café\nconsent: May we?\ninstructions: Haggle.\n"
ARM = "conditions: [{name: a}]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("conditions: []", "conditions: Give at least 1."),
        (ARM + "debreif: x", "debreif: Unknown setting “debreif”. Did you mean “debrief”?"),
        (ARM + "format: 2", "format: This release of negolab reads format 1 only."),
        (ARM + "pay: {base: $3}", "pay.base: This must be a number"),
        (ARM + "pay: {base: 1.005}", "pay.base: Use at most 2 decimal places."),
        (ARM + "pay: {currency: dollars}", "pay.currency: Use a three-letter"),
        (ARM + "codes: {complete: X}", "Did you mean “completed”?"),
        (ARM + "codes: {full: X, left: X}", "codes.left: Each way out needs a code of its own."),
        (ARM + "entry: {barred: [old]}", "entry.barred: Unknown study “old”."),
        (ARM + "entry: {repeat: yes}\npay: {base: 1}", "entry.repeat: A study that pays"),
        (ARM + "check: [{text: Q, options: [Red, Blue], answer: blu}]", "Did you mean “Blue”?"),
        (
            ARM + "questionnaires: [{name: q, items: [{name: i, text: T, low: 5, high: 1}]}]",
            "questionnaires[1].items[1].high: A scale runs upwards",
        ),
        ("conditions: [{name: a}, {name: a}]", "conditions[2].name: The name “a” is used twice."),
        ("conditions: [{name: a, role: employee}]", "Did you mean “employer”?"),
        ("conditions: [{name: a, scorecards: [employer-long]}]", "“employer-long-term”?"),
        ("conditions: [{name: a, partner: human, quota: 3}]", "quota: People play in pairs"),
        ("conditions: [{name: a, chat: {understander: rule}}]", "Did you mean “rules”?"),
        (
            "conditions: [{name: a, chat: {agent: {solicits: true}}}]",
            "conditions[1].chat.agent.solicits: Unknown setting “solicits”. Did you mean",
        ),
        ("conditions: [{name: a, chat: {wizard: {choose: manul}}}]", "Did you mean “manual”?"),
        ("conditions: [{name: a, chat: {wizard: {choose: manual}}}]", "debrief: A hidden wizard"),
        (ARM + "title: Again", "line 5: “title” is given twice."),
        (ARM + "pay:\n\tbase: 1", "line 6: this is not valid YAML (indent with spaces"),
        (ARM + "notes: !!python/name:os.getcwd", "line 5: a study file takes no “!” tags."),
        (ARM + "notes: &loop [*loop]", "at most 100,000 values"),
        (ARM + "notes: " + "\n " + "- " * 1000, "nested too deeply"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named_by_its_place(project, text, message):
    with pytest.raises(InputError, match=rf"^mine\.yaml.*{re.escape(message)}"):
        review(read_design(BASE + text, "mine.yaml"), project, "mine.yaml")


def test_words_stay_words_and_an_empty_setting_keeps_its_default():
    text = "check: [{text: Q, options: [Yes, No, 1.50], answer: No}]\ncodes: {full: 0123}\ndebrief:"
    design = read_design(BASE + ARM + text)
    assert design.check[0].options == ("Yes", "No", "1.50")
    assert (design.codes["full"], design.debrief) == ("0123", "")
    assert read_design(design_text(design)) == design
    assert yaml.safe_load(design_text(design))["check"][0]["answer"] == "No"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_like_a_clean_one(encoding):
    content = (BASE + ARM).replace("\n", "\r\n").encode(encoding)
    assert read_design(decoded(content, "mine.yaml")) == read_design(BASE + ARM)


@pytest.mark.parametrize(
    ("content", "message"),
    [(BASE.encode("cp1252"), "line 1: this is not UTF-8"), (b"#" * 500_001, "at most 500 kB")],
    ids=["cp1252", "large"],
)
def test_an_unreadable_file_is_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        decoded(content, "mine.yaml")


def test_a_file_copied_from_a_web_page_reads_like_a_clean_one():
    clean = BASE + "conditions:\n  - name: a\n    quota: 2\n"
    copied = clean.replace(": ", ":\xa0").replace("  ", "\xa0\xa0")
    assert read_design(f"```yaml\n{copied}```\n") == read_design(clean)


def settings_of(record):
    for name, field in record.model_fields.items():
        kind = bare(field.annotation)
        kind = bare(get_args(kind)[0]) if get_origin(kind) is tuple else kind
        yield name
        if is_record(kind) and name not in ("domains", "recruiter"):
            yield from settings_of(kind)


def test_the_reference_names_every_setting_and_its_example_is_valid(project):
    page = (Path(__file__).parents[3] / "docs" / "study-file.md").read_text(encoding="utf-8")
    named = {word for code in re.findall(r"`([\w.]+)`", page) for word in code.split(".")}
    assert set(settings_of(Design)) <= named
    example = page.partition("```yaml")[2].partition("```")[0]
    assert len(review(read_design(example), project).conditions) == 2
