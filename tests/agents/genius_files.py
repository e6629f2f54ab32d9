"""A small Genius domain of our own: renting a flat."""

DOMAIN = """<negotiation_template>
<agent name="tenant" utility_space="flat_a.xml"/><agent name="landlord" utility_space="flat_b.xml"/>
<utility_space><objective index="0" name="root">
<issue index="1" name="Pets" type="discrete"><item value="none"/><item value="one cat"/></issue>
<issue index="2" name="Months" type="integer" lowerbound="6" upperbound="16"/>
</objective></utility_space></negotiation_template>"""


def profile(none, cat, evaluator, extra=""):
    return f"""<utility_space><objective index="0" name="root">
<issue index="1" name="Pets" type="discrete">
<item value="one cat" evaluation="{cat}"/><item value="none" evaluation="{none}"/></issue>
<issue index="2" name="Months" type="integer" lowerbound="6" upperbound="16">
<evaluator {evaluator}/></issue>
<weight index="1" value="1"/><weight index="2" value="3"/>
</objective>{extra}</utility_space>"""


FLAT = {
    "flat_domain.xml": DOMAIN,
    "flat_a.xml": profile(1, 4, 'slope="-0.1" offset="1"', '<reservation value="0.3"/>'),
    "flat_b.xml": profile(10, 5, 'slope="0.1" offset="0"', '<discount_factor value="0.5"/>'),
}
NONLINEAR = FLAT | {"flat_b.xml": '<utility_space type="nonlinear"><ufun/></utility_space>'}
