from datetime import datetime

import pytest

from proscons import InputError

narwhals = pytest.importorskip("narwhals")
pandas = pytest.importorskip("pandas")

BATTERY, FINNISH = "The battery dies too soon.", "Tuote hajosi heti, en suosittele kenellekään."
COLUMNS = {
    "shop": ["A", "A", "B", None],
    "stars": [1.0, 3.0, None, 5.0],
    "date": [datetime(2025, 1, 5), datetime(2025, 6, 5), None, datetime(2025, 6, 6)],
    "review": [BATTERY, f"Great sound. {BATTERY}", None, FINNISH],
}


@pytest.fixture(params=["pandas", "polars", "pyarrow"])
def make(request):
    library = pytest.importorskip(request.param)
    return library.table if request.param == "pyarrow" else library.DataFrame


def rows(frame):
    return narwhals.from_native(frame).rows(named=True)


def schema(frame):
    return dict(frame.dtypes) if isinstance(frame, pandas.DataFrame) else narwhals.from_native(frame).schema


def test_extract_frame_adds_the_same_columns_whatever_the_rows_hold(model, make):
    frame = make(COLUMNS)
    found = model.extract_frame(frame)
    assert type(found) is type(frame) and len(schema(frame)) == 4
    assert [(row["status"], row["pros"], row["cons"]) for row in rows(found)] == [
        ("ok", [], [BATTERY]),
        ("ok", ["Great sound."], [BATTERY]),
        ("empty", [], []),
        ("unsupported", [], []),
    ]
    assert schema(found) == schema(model.extract_frame(frame[2:])) == schema(model.extract_frame(frame[:0]))
    assert "proscons_status" in schema(model.extract_frame(found))


def test_a_frame_s_columns_are_found_and_its_kind_comes_back(model, make):
    summary = model.summarize(make({"id": ["a", "b", "c", "d"], **COLUMNS}))
    assert (summary.mean_rating, summary.periods, summary.undated) == (3, {"2025-01": 1, "2025-06": 2}, 1)
    assert type(summary.to_frame()) is type(make(COLUMNS))
    con = next(row for row in rows(summary.to_frame()) if row["side"] == "con")
    assert (con["review_ids"], con["mean_rating"], con["share"]) == (["a", "b"], 2, 0.5)


def test_by_gives_a_frame_with_a_fixed_schema(model, make):
    frame = make(COLUMNS)
    found = model.summarize(frame, by="shop")
    assert type(found) is type(frame) and {row["group"] for row in rows(found)} == {"A"}
    assert (
        schema(found) == schema(model.summarize(frame[2:], by="shop")) == schema(model.summarize(frame[:0], by="shop"))
    )
    assert [(each.group, each.reviews) for each in model.summarize_groups(frame, "shop")] == [
        ("A", 2),
        ("B", 1),
        (None, 1),
    ]


def test_a_filtered_pandas_frame_keeps_its_index(model):
    frame = pandas.DataFrame(COLUMNS, index=[10, 20, 30, 40]).iloc[[3, 1]]
    assert model.summarize(frame).cons[0].review_ids == model.summarize(frame["review"]).cons[0].review_ids == [20]
    assert model.summarize(frame, by="shop")["review_ids"].iloc[-1] == [20]
    assert (
        model.extract_frame(frame).loc[20, "cons"] == model.extract_frame(frame["review"]).loc[20, "cons"] == [BATTERY]
    )
    assert model.summarize(frame, where="rating<4").reviews == 1


def test_a_named_index_and_a_numbered_column_can_be_used(model):
    frame = pandas.DataFrame(COLUMNS).set_index("date").rename(columns={"review": 0})
    assert model.summarize(frame, text_column=0).periods == {"2025-01": 1, "2025-06": 2}


def test_half_an_emoji_and_whole_floats_reach_any_frame(model):
    [summary] = model.summarize_groups([f"{BATTERY[:-1]} \ud83d."], groups=[7.0])
    for kind in ("pandas", "polars", "pyarrow"):
        assert rows(summary.to_frame(kind))[0]["group"] == 7


def test_an_index_that_repeats_is_pointed_out(model, caplog):
    model.summarize(pandas.DataFrame(COLUMNS, index=[0, 1, 0, 1]))
    assert "reset_index" in caplog.text


def test_lists_give_what_a_frame_gives(model, make):
    frame = make(COLUMNS)
    expected = model.summarize(frame).to_dict()
    for source in (COLUMNS, frame):
        assert model.summarize(source["review"], ratings=source["stars"], dates=source["date"]).to_dict() == expected


def test_a_codebook_may_be_rows_a_frame_or_a_file(model, make, tmp_path):
    codebook = model.summarize([BATTERY]).to_codebook()[:1]
    codebook[0]["name"] = "Power"
    summary = model.summarize([BATTERY], codebook=codebook)
    summary.save_codebook(tmp_path / "themes.xlsx")
    for given in (make({name: [value] for name, value in codebook[0].items()}), tmp_path / "themes.xlsx"):
        assert model.summarize([BATTERY], codebook=given).cons[0].name == summary.cons[0].name == "Power"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ratings": [1]}, "1 ratings for 2 texts"),
        ({"ratings": ["good", "bad"]}, "no rating; give ratings"),
        ({"dates": ["03/05/2025", None]}, "pass date_order"),
        ({"period": "decade"}, "period takes"),
        ({"by": "shop"}, "only a frame"),
        ({"groups": [1, 2]}, "summarize_groups"),
        ({"codebook": ["Loud"]}, "codebook:1"),
    ],
)
def test_wrong_arguments_are_refused(model, options, cause):
    with pytest.raises(InputError, match=cause):
        model.summarize(["Loud.", "Late."], **options)
