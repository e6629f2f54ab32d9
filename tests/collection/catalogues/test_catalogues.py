"""Catalogues: from a spreadsheet, through the pages, into a study."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.errors import InputError
from agents.games.travel.catalogue import built_in_catalogue
from collection.catalogues.prices import price_in
from collection.catalogues.sheet import read_catalogue
from collection.catalogues.writing import catalogue_workbook
from collection.formats.files import File
from collection.studies.design import design_of
from collection.studies.mistakes import DesignError
from collection.studies.studyfile import design_text, read_design
from tests.harness.chats import log_of

PAGE = "/p/default/domains/catalogues/"
OFFICE = """package,kind,name,price,included
Home Office,package,,1400,
Home Office,service,Delivery,,
Home Office,amenity,Desk lamp,60,yes
Home Office,amenity,=Monitor,250,no
"""


def read(text, encoding="utf-8"):
    return read_catalogue(File("office.csv", text.encode(encoding)), "office")


@pytest.fixture
def upload(client, researcher):
    client.force_login(researcher)

    def upload(content=OFFICE, name="office.csv", **fields):
        data = content.encode() if isinstance(content, str) else content
        return client.post(PAGE, {"upload": SimpleUploadedFile(name, data), **fields}, follow=True)

    return upload


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_download_uploads_as_the_same_catalogue(client, project, upload, kind):
    page = upload(client.get(f"{PAGE}travel/{kind}/").content, f"mine.{kind}")
    assert "A sample game" in page.text
    assert project.catalogues.get(name="mine").catalogue.packages == built_in_catalogue().packages


def test_a_name_that_looks_like_a_formula_stays_text():
    catalogue, _ = read(OFFICE)
    assert read_catalogue(File("a.xlsx", catalogue_workbook(catalogue)), "office")[0] == catalogue


def test_a_sheet_as_a_european_saves_it():
    catalogue, notes = read(
        "Our bundles;;;\r\n\r\nBundle;Item;Price (€);Default;Stock\r\n"
        "Café Set;;1.400,00;;3\r\n;Grinder;59,90;x;1\r\n;Cups;1 250;;9\r\n;Delivery;;;\r\n",
        "cp1252",
    )
    (package,) = catalogue.packages
    assert (catalogue.currency, package.name, package.price) == ("€", "Café Set", 1400)
    assert (package.prices, package.included) == ({"Grinder": 60, "Cups": 1250}, ("Grinder",))
    assert [part.name for part in package.services] == ["Delivery"]
    assert "rounded, first on line 5" in notes[0] and "Stock" in notes[1]


@pytest.mark.parametrize("cell", ["1200", "$1,200.00", "1.200 €", "CHF 1'200.-", "1.2E+03"])
def test_prices(cell):
    assert price_in(cell)[0] == 1200


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",60,", ",sixty,", "line 4: “sixty” is not a price"),
        (",60,", ",-60,", "line 4: “-60” is not a price"),
        (",60,", ",10%,", "line 4: “10%” is not a price"),
        (",60,", ",,", "line 4: “Desk lamp” has no price"),
        ("60,yes", "60,maybe", "line 4: “included” must be yes or no"),
        ("=Monitor", "desk LAMP", "line 5: “desk LAMP” is in “Home Office” twice"),
        ("amenity,Desk", "amenty,Desk", "line 4: .*amenity"),
        ("Home Office,amenity,Desk", "Home Ofice,amenity,Desk", "“Home Ofice” has no row"),
        ("Home Office,amenity,Desk lamp,60,yes\n", "", "line 2: .*at least two amenities"),
        ("60,yes\nHome Office,amenity,=Monitor,", "$60,yes\n,amenity,A,€", "Use one currency"),
        (",price,", ",amount,", "no column “price”"),
    ],
)
def test_a_mistake_is_named_by_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read(OFFICE.replace(old, new))


def test_a_catalogue_is_replaced_only_when_asked(project, upload):
    upload()
    dearer = OFFICE.replace("1400", "1500")
    assert "already has a catalogue" in upload(dearer).text
    assert "built-in catalogue" in upload(dearer, "travel.csv").text
    upload(dearer, replace="on")
    assert project.catalogues.get().catalogue.packages[0].price == 1500


def test_a_launched_study_keeps_its_own_copy(client, project, upload, make_study, join):
    arm = {"name": "shop", "game": "travel", "catalogue": "office"}
    with pytest.raises(DesignError, match="catalogue"):
        make_study(conditions=[arm])
    upload()
    study = make_study(conditions=[arm])
    client.post(f"{PAGE}{project.catalogues.get().pk}/delete/")
    assert not project.catalogues.exists()
    assert "$1,460" in log_of(join(study).seats.get()).turns[0].text
    design = design_of(study.current)
    assert read_design(design_text(design)) == design
