from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

import proscons
from proscons.reports import plots


@given(st.lists(st.floats(-1e6, 1e6), max_size=8))
def test_every_mark_lies_inside_the_plot_and_names_stay_text(values):
    name = "<script>&"
    for markup in (
        plots.line_plot(name, {name: values}),
        plots.distribution_plot(name, {name: [round(value, 3) for value in values]}),
        plots.bar_plot(name, values, [name] * len(values)),
        plots.interval_plot(name, {f"{name}{value}": (value, value - 1, value + 1) for value in values}),
    ):
        figure = ElementTree.fromstring(markup)
        assert figure.findtext("figcaption/b") == name
        _, _, width, height = map(float, figure.find("svg").get("viewBox").split())
        for mark in (*figure.iter("circle"), *figure.iter("rect")):
            assert 0 <= float(mark.get("cx") or mark.get("x")) <= width
            assert 0 <= float(mark.get("cy") or mark.get("y")) <= height


def test_bars_are_in_proportion():
    up, down = ElementTree.fromstring(plots.bar_plot("", [2, -1])).iter("rect")
    assert abs(float(up.get("height")) - 2 * float(down.get("height"))) < 0.2
    assert abs(float(up.get("y")) + float(up.get("height")) - float(down.get("y"))) < 0.2


def test_a_long_name_is_wrapped_whole():
    name = "Kitchen appliances and other small household machines"
    figure = ElementTree.fromstring(plots.interval_plot("", {name: (2, 1, 3)}))
    assert " ".join(text.text for text in figure.iter("text") if text.get("text-anchor") == "start") == name


def test_a_breakdown_plots_every_group():
    rows = [{"text": text, "label": "pro", "kind": f"kind {at}"} for at in range(61) for text in ("Great.", "Awful.")]
    page = proscons.evaluate(rows, by="kind").to_html()
    assert all(page.count(f"<title>kind {at}: ") == 2 for at in range(61))
