import pytest

from annotation.schemes.catalogue import presets
from annotation.schemes.editing import options_text, read_options
from collection.formats import deal
from collection.models import Scheme
from tests.harness.queues import work_through

PAGES = "/p/default/queues/schemes/"
FIELDS = {"title": "Tone", "key": "tone", "type": "single", "unit": "turn"}


@pytest.fixture(autouse=True)
def signed_in(client, researcher):
    client.force_login(researcher)


def test_presets_have_the_papers_labels_each_with_a_definition():
    specs = presets()
    sizes = {"sogo-acts": 5, "sogo-strategies": 9, "trip-intents": 17, "zestem-tags": 7}
    assert {name: len(specs[name].options) for name in sizes} == sizes
    imported = {"intents": deal.INTENTS, "strategies": deal.STRATEGIES, "phases": deal.PHASES}
    for name, names in imported.items():
        assert tuple(option["name"] for option in specs[f"trip-{name}"].options) == names
    for spec in specs.values():
        assert all(option["definition"] for option in spec.options)
        assert read_options(options_text(spec.options), spec.type) == spec.options


def test_a_researchers_scheme_is_offered_to_new_queues(client, make_corpus):
    lines = "\ufeffwarm | Friendly. | Lovely!\r\n\r\ncold\tCurt | short.\t\r\n"
    client.post(f"{PAGES}new/", FIELDS | {"options": lines})
    assert Scheme.objects.get().options == [
        {"name": "warm", "definition": "Friendly.", "example": "Lovely!"},
        {"name": "cold", "definition": "Curt | short."},
    ]
    page = client.get(f"/p/default/queues/new/?kind=label&corpus={make_corpus().pk}")
    assert "Tone (one of 2, by turn)" in page.text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"options": "a\nb\na"}, "Line 3: “a” is there twice."),
        ({"options": "a"}, "Give at least 2"),
        ({"options": "a\n | no name"}, "Line 2: a name has"),
        ({"options": "1\nhigh", "type": "ordinal"}, "Line 2: a point on a scale is a number"),
        ({"options": "a", "type": "spans", "unit": "dialogue"}, "Spans are marked in turns"),
        ({"options": "a\nb", "key": "acts"}, "kept for the acts"),
    ],
)
def test_a_faulty_scheme_is_refused_with_its_place(client, changes, message):
    page = client.post(f"{PAGES}new/", FIELDS | changes)
    assert page.status_code == 400 and message in page.text


def test_a_label_in_use_cannot_be_removed(client, make_queue, annotator):
    queue = make_queue([annotator], "trip-phases")
    work_through(queue, annotator, lambda *_: ["problem-solving"])
    url = f"{PAGES}{queue.schemes[0].pk}/"
    assert "have to stay: problem-solving" in client.post(url, FIELDS | {"options": "a\nb"}).text
    client.post(url, FIELDS | {"options": "problem-solving\nother"})
    scheme = Scheme.objects.get()
    assert (scheme.key, scheme.names) == ("phase", ["problem-solving", "other"])
