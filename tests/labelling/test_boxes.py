import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.formats.tables.boxes import BoxOptions, boxed_reviews, read_boxed_reviews
from proscons.formats.tables.records import ReadOptions
from proscons.labelling.reviews import prepare
from proscons.text.boxes import cut_out_boxes
from proscons.text.keyphrases import box_lines


def review_of(row, language="nb"):
    return prepare(boxed_reviews([row], BoxOptions(needs_text=False))[0], language)


def phrases(review, side):
    return [phrase.text for phrase in review.keyphrases if phrase.side == side]


@pytest.mark.parametrize(
    ("box", "wanted"),
    [
        ("Lett, god lyd; lang ledning", "Lett|god lyd|lang ledning"),
        ("Tåler (nesten) alt: Regn, snø og is - har lykt", "Tåler nesten alt|Regn|snø og is har lykt"),
        ("Lett - god lyd – USB-C-lader", "Lett|god lyd|USB-C-lader"),
        ("Veier 2,5 kg, 16:9-skjerm", "Veier 2,5 kg|16:9-skjerm"),
        ("- Lett\r\n• God lyd\n* Billig<br>1. Fin farge", "Lett|God lyd|Billig|Fin farge"),
        ("Den er lett. Lyden er god!", "Den er lett|Lyden er god"),
        ("- Lett- God lyd", "Lett|God lyd"),
        ("Skarp skjermGod på YouTube og iPhone", "Skarp skjerm|God på YouTube og iPhone"),
        (["Lett, billig", None, "God lyd"], "Lett|billig|God lyd"),
        ("['Lett', \"God lyd\"]", "Lett|God lyd"),
        ("Ingen. Dyr, ellers ingenting", "Dyr|ellers ingenting"),
        ("Ingen ulemper, men dyr", "men dyr"),
        ("Ingenting å klage på så langt!", ""),
        (float("nan"), ""),
    ],
)
def test_a_box_becomes_keyphrases(box, wanted):
    assert "|".join(phrases(review_of({"pros": "", "cons": box}), "con")) == wanted


@pytest.mark.parametrize(
    ("text", "body", "pros", "cons"),
    [
        ("Fin.\n\nPluss: lett, billig\nMinus: treg\n\nKjøp den.", "Fin.|Kjøp den.", "lett|billig", "treg"),
        ("Pros:\n- light\n- cheap\nCons:\n- loud\nI kept it.", "I kept it.", "light|cheap", "loud"),
        ("Pros: Light. Cheap.\nCons: Loud.\nI kept it.", "I kept it.", "Light|Cheap", "Loud"),
        ("Pros: light. Cons: loud. I kept it. It hums.", "I kept it.|It hums.", "light", "loud"),
        ("A fan. Pros: light. Cons: Loud. Ugly. Overall fine.", "A fan.|Overall fine.", "light", "Loud|Ugly"),
        ("**Pros:** light<br>**Cons:** none<br>I kept it.", "I kept it.", "light", ""),
        ("Grei.\n+ God lyd\n- Treg app", "Grei.", "God lyd", "Treg app"),
        ("The iPad Pro: a fine tablet.", "The iPad Pro: a fine tablet.", "", ""),
    ],
)
def test_boxes_inside_the_text(text, body, pros, cons):
    review = review_of(text)
    assert ["|".join(each) for each in (review.sentences, phrases(review, "pro"), phrases(review, "con"))] == [
        body,
        pros,
        cons,
    ]


PIECES = st.lists(st.sampled_from([*"ab Z.,-+(\n", "Pros:", "Cons:", "Minus:", "<br>", "word", "None", "Overall"]))


@given(PIECES.map("".join))
def test_cutting_out_boxes_loses_no_word(text):
    body, boxes = cut_out_boxes(text)
    assert " ".join([*body, *boxes["pro"], *boxes["con"]]).count("word") == text.count("word")


@given(PIECES.map("".join))
def test_box_lines_are_in_order_and_apart(text):
    edges = [edge for span in box_lines(text, "con")[0] for edge in span]
    assert edges == sorted(edges)
    assert all(phrase.text and phrase.lemmas for phrase in review_of({"pros": text, "cons": ""}).keyphrases)


def test_a_box_that_first_appears_far_down_is_found(tmp_path):
    rows = [{"text": "Fin.", "pros": "Lett"}] * 300 + [{"text": "Grei.", "cons": "Treg"}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    last = read_boxed_reviews([tmp_path / "in.jsonl"], BoxOptions())[-1]
    assert (last.id, last.boxes["con"][0].text) == (301, "Treg")


@pytest.mark.parametrize(("box", "message"), [({"a": 1}, "holds an object"), ("x" * 100_001, "longer than 100,000")])
def test_a_wrong_box_is_named(box, message):
    with pytest.raises(InputError, match=f'reviews:1: "pros".*{message}'):
        boxed_reviews([{"text": "Fin.", "pros": box, "cons": ""}], BoxOptions(pros_column="pros"))


def test_real_norwegian_boxes(shared_data):
    reviews = [prepare(r) for r in read_boxed_reviews([shared_data / "no/norec/pros_cons_boxes.jsonl"], BoxOptions())]
    cons = [text for review in reviews for text in phrases(review, "con")]
    assert (len(reviews), sum(review.no_answers for review in reviews)) == (26, 1)
    assert sum(text.startswith("Ingen ") for text in cons) == 2
    assert all(phrases(review, "pro") for review in reviews)


def test_a_spreadsheet_error_is_an_empty_box():
    assert phrases(review_of({"text": "Fin.", "pros": "God lyd", "cons": "#NAME?"}), "con") == []


@pytest.mark.parametrize(
    ("title", "sentences"), [("God lyd", ["God lyd", "Den er fin."]), ("Den er…", ["Den er fin."])]
)
def test_a_title_is_the_first_sentence_unless_the_text_repeats_it(title, sentences):
    assert review_of({"tittel": title, "tekst": "Den er fin.", "pros": "Lett", "cons": ""}).sentences == sentences


def test_rows_are_read_as_for_extraction(tmp_path):
    rows = [
        {"attributes": {"rating": rating, "body": "DÃ¥rlig app.", "What do you dislike about it?": f"App {rating}"}}
        for rating in (1, 5)
    ]
    (tmp_path / "in.json").write_text(json.dumps({"data": rows}))
    (review,) = read_boxed_reviews([tmp_path / "in.json"], BoxOptions(ReadOptions(where=["rating>2"])))
    assert (review.id, review.body[0].text, review.boxes["con"][0].text) == (2, "Dårlig app.", "App 5")


def test_boxes_are_found_beside_a_named_text():
    rows = [{"title": "Fin", "prose": "Grei.", "pros": "Lett", "cons": "Treg"}]
    (review,) = boxed_reviews(rows, BoxOptions(ReadOptions(["prose"])))
    assert [own[0].text for own in (review.body, *review.boxes.values())] == ["Grei.", "Lett", "Treg"]


@pytest.mark.parametrize(("library", "maker"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")])
def test_boxes_in_any_frame(library, maker):
    columns = {"text": ["Fin.", None], "pros": [["Lett", "Billig"], None], "cons": [None, "Treg"]}
    first, second = boxed_reviews(getattr(pytest.importorskip(library), maker)(columns), BoxOptions())
    assert ([item.text for item in first.boxes["pro"]], first.boxes["con"]) == (["Lett", "Billig"], [])
    assert (second.body, second.boxes["con"][0].text) == ([], "Treg")
