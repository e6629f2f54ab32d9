import re
from xml.etree import ElementTree

from django.template import Context, Template
from hypothesis import given
from hypothesis import strategies as st

from negolab.charts import Point, bar_chart, line_chart, scatter_chart
from negolab.spreadsheets import original_cell, safe_cell

SVG = "{http://www.w3.org/2000/svg}"


def test_bars_are_proportional_to_their_values():
    chart = bar_chart("Intents", ["Offer", "Query"], {"Share": [0.6, 0.2]}, percent=True)
    offer, query = ElementTree.fromstring(chart.svg).iter(f"{SVG}rect")
    assert round(float(offer.get("width")) / float(query.get("width")), 2) == 3
    assert chart.csv == "Category,Share\r\nOffer,0.6\r\nQuery,0.2\r\n"


def error_bars(chart):
    """Each one's ends, in units of the first bar's length."""
    root = ElementTree.fromstring(chart.svg)
    bar = next(root.iter(f"{SVG}rect"))
    ends = (re.findall(r"[MH]([\d.]+)", path.get("d")) for path in root.iter(f"{SVG}path"))
    zero, unit = float(bar.get("x")), float(bar.get("width"))
    return [[round((float(x) - zero) / unit, 2) for x in pair] for pair in ends]


def test_error_bars_span_their_intervals_and_reach_the_table():
    chart = bar_chart("Means", ["a", "b"], {"n": [2, 1]}, intervals={"n": [(-1, 5), None]})
    assert error_bars(chart) == [[-0.5, 2.5]]
    assert chart.csv == "Category,n,n low,n high\r\na,2,-1,5\r\nb,1,,\r\n"


def test_error_bars_stop_at_the_ends_of_the_scale_in_the_picture_only():
    chart = bar_chart("Rates", ["a"], {"n": [0.5]}, intervals={"n": [(-0.4, 1.4)]}, scale=(0, 1))
    assert error_bars(chart) == [[0, 2]]
    assert chart.rows == [["a", 0.5, -0.4, 1.4]]


def test_a_long_name_beside_two_bars_is_wrapped_not_cut():
    name = "q1: The agent and I were on the same wavelength."
    chart = bar_chart("Items", [name], {"plain": [1], "sogo": [2]})
    assert name in " ".join(ElementTree.fromstring(chart.svg).itertext())


def test_an_axis_of_whole_numbers_has_no_fractions():
    chart = line_chart("Loss", {"loss": [(1, 10), (2, 60)]}, x_label="Epoch", y_label="Loss")
    assert not [text for text in ElementTree.fromstring(chart.svg).itertext() if "." in text]


def test_a_flat_series_gets_no_negative_axis():
    chart = line_chart("F1", {"F1": [(1, 0.5), (2, 0.5)]}, x_label="Epoch", y_label="F1")
    labels = ["".join(part.itertext()) for part in ElementTree.fromstring(chart.svg).iter()]
    assert "0" in labels and not any(label.startswith(("-", "−")) for label in labels)


def test_a_label_stays_text_in_the_page_and_the_downloads():
    chart = bar_chart("<i>", ["=1+1", "<script>\x00"], {"n": [1, None]})
    page = Template("{{ chart }}").render(Context({"chart": chart}))
    assert "<svg" in page
    assert "<script>" not in page
    assert "<i>" not in page
    assert "'=1+1" in chart.csv
    assert "<script>" in "".join(ElementTree.fromstring(chart.svg).itertext())


@given(st.lists(st.tuples(st.integers(-(10**6), 10**6), st.integers(-100, 100)), max_size=8))
def test_every_point_falls_inside_the_picture(points):
    chart = scatter_chart("Deals", {"deals": points}, x_label="x", y_label="y")
    root = ElementTree.fromstring(chart.svg)
    _, _, width, height = map(float, root.get("viewBox").split())
    for dot in root.iter(f"{SVG}circle"):
        assert 0 < float(dot.get("cx")) < width
        assert 0 < float(dot.get("cy")) < height
    assert len(chart.rows) == len(points)


def test_intervals_reach_the_table():
    chart = line_chart("F1", {"SVM": [Point(10, 0.6, 0.5, 0.7)]}, x_label="n", y_label="F1")
    assert chart.rows == [["SVM", 10, 0.6, 0.5, 0.7]]


@given(st.text("'=+-@a ", max_size=4))
def test_a_guarded_cell_is_never_a_formula_and_reads_back(text):
    assert not safe_cell(text).startswith(("=", "+", "-", "@"))
    assert original_cell(safe_cell(text)) == text
