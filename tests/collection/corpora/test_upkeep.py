from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from collection.models import Corpus, Dialogue, Study, Turn

TABLE = "Pilot\n\nRunde;Wer;Gesagt;Ton\n" + "".join(
    f"r{n // 4};{'KV'[n % 2]};Ich biete dir {n} €;{'kühl' if n else 'warm'}\n" for n in range(8)
)


def test_a_table_is_previewed_corrected_and_imported_in_the_browser(open_page, researcher):
    page = open_page("/p/default/corpora/", user=researcher)
    page.get_by_role("link", name="Import or download a corpus").click()
    file = {"name": "pilot.csv", "mimeType": "text/csv", "buffer": TABLE.encode("cp1252")}
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#sample")).to_contain_text("Ich biete dir 1 €")
    page.get_by_label("Ton", exact=True).select_option("label")
    expect(page.locator("#sample")).to_contain_text("ton: kühl")
    assert not Dialogue.objects.exists()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Open the result").click()
    expect(page.get_by_role("heading", name="pilot")).to_be_visible()
    expect(page.get_by_role("img", name="Ton")).to_be_visible()
    page.get_by_role("link", name="Settings").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a copy").click()
    assert download.value.path().read_text().count("kühl") == 7


def upload(client, *contents):
    files = [SimpleUploadedFile("chat.csv", content) for content in contents]
    return client.post("/p/default/corpora/import/", {"files": files})["Location"]


def test_files_of_one_name_are_all_imported(staff, run_jobs):
    address = upload(staff, b"speaker,text\na,One\n", b"speaker,text\na,Two\n")
    staff.post(address, {"corpus": "mine", "licence": "CC0", "start": ""})
    [job] = run_jobs()
    assert (job.result["dialogues"], job.result["licence"]) == (2, "CC0")
    assert staff.get(address).status_code == 404


def test_an_unreadable_upload_is_explained_and_starts_no_job(staff, run_jobs, client, outsider):
    address = upload(staff, b'speaker,text\na,"open\n')
    assert "chat.csv, line 2" in staff.post(address, {"corpus": "mine", "start": ""}).text
    assert run_jobs() == []
    client.force_login(outsider)
    assert client.get(address.replace("/default/", "/other/")).status_code == 404


def test_two_parts_of_a_corpus_side_by_side(staff, corpus):
    query = {"a": corpus.pk, "a-condition": "biased", "b": corpus.pk, "b-condition": "natural"}
    comparison = staff.get("/p/default/corpora/compare/", query).context["comparison"]
    assert dict(comparison.rows)["Deals, of known outcomes"] == ["100.0%", "0.0%"]
    [acts] = [d for d in comparison.distributions if d.title == "Acts"]
    assert ["Offer", 0.5, 0] in acts.chart.rows


def test_name_credit_and_licence_can_be_changed(staff, corpus, project):
    Corpus.objects.create(project=project, name="taken")
    address = f"/p/default/corpora/{corpus.pk}/settings/"
    assert "already a corpus" in staff.post(address, {"name": "taken"}).text
    page = staff.post(address, {"name": "ours", "credit": "Us", "licence": "MIT"}, follow=True)
    assert "Licence: MIT" in page.text


def test_deleting_needs_the_name_and_no_study(staff, corpus, project, run_jobs):
    address = f"/p/default/corpora/{corpus.pk}/delete/"
    assert "nothing was deleted" in staff.post(address, {"confirm": "job"}).text
    study = Study.objects.create(project=project, slug="pilot", corpus=corpus, draft={})
    assert "used by the study “pilot”" in staff.post(address, {"confirm": "jobs"}).text
    assert Corpus.objects.exists()
    study.delete()
    staff.post(address, {"confirm": "jobs"})
    assert staff.get(f"/p/default/corpora/{corpus.pk}/").status_code == 404
    run_jobs()
    assert not Corpus.with_hidden.exists()
    assert not Turn.objects.exists()
