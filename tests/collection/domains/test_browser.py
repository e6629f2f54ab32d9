from playwright.sync_api import expect

from collection.models import SavedDomain


def test_a_researcher_defines_a_domain_and_tries_it(open_page, researcher):
    page = open_page("/p/default/domains/", user=researcher)
    page.get_by_role("link", name="New domain").click()
    page.get_by_label("Name", exact=True).fill("Flat")
    page.get_by_label("First role").fill("tenant")
    page.get_by_label("Second role").fill("landlord")
    expect(page.get_by_role("columnheader", name="Points for tenant")).to_be_visible()

    def type_in(**cells):
        for name, text in cells.items():
            page.locator(f"[name={name.replace('_', '-')}]").fill(text)

    type_in(i0_name="Pets", i0_r0_name="none", i0_r0_p0="0", i0_r0_p1="10")
    type_in(i0_r1_name="one cat", i0_r1_synonyms="kitten, moggy", i0_r1_p0="40", i0_r1_p1="5")
    page.get_by_role("button", name="Add a value").click()
    expect(page.locator("[name=i0-r2-name]")).to_be_focused()
    page.get_by_role("button", name="Add an issue that is a number").click()
    type_in(i1_name="Rent", i1_low="800", i1_high="1,200", i1_unit="EUR")
    type_in(i1_r0_name="800", i1_r0_p0="60", i1_r0_p1="0", i1_r1_name="1200", i1_r1_p0="lots")
    type_in(i1_r1_p1="90")
    page.get_by_role("button", name="Save domain").click()
    expect(page.get_by_text("Write a number such as")).to_be_visible()
    type_in(i1_r1_p0="0")
    page.keyboard.press("Enter")

    expect(page.get_by_role("img", name="Outcomes of Flat")).to_be_visible()
    page.get_by_label("Answer as tenant").fill("950 euros, and I bring my moggy")
    page.keyboard.press("Enter")
    expect(page.locator("#trial")).to_contain_text("Offer · Pets · one cat")
    expect(page.locator("#trial")).to_contain_text("Offer · Rent · 950")
    page.get_by_role("button", name="Play a simulated game").click()
    expect(page.locator("#sample")).to_contain_text("Deal.")
    assert SavedDomain.objects.get().domain.scorecard("landlord").worth("Rent", 1000) == 45
