import json
import os
import pickle
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proscons
from proscons.api.summarizing import SummaryRequest, summarize_reviews
from proscons.execution.workers import Workers
from proscons.formats.tables.codebook import Code
from proscons.themes import blocks
from proscons.themes.coding import find_themes
from proscons.themes.quotes import readable

HEADPHONES = Path(__file__).parents[2] / "examples/headphones.csv"
FILLER = ["Great screen.", "Love it!", "The price is great.", "Came on Tuesday.", "The app is slow.", "Great sound."]


@pytest.fixture(scope="module")
def model():
    return proscons.load()


def counts(themes):
    return {theme.name: theme.count for theme in themes}


def among_others(wordings, count=120):
    wordings = wordings.split("|")
    return [FILLER[at % 6] for at in range(440)] + [wordings[at % len(wordings)] for at in range(count)]


def test_a_repeated_complaint_leads_with_its_true_count(model):
    texts = ["The handle came loose."] * 60 + ["The box smelled odd."] + ["Boils fast."] * 139
    summary = model.summarize(texts)
    assert summary.reviews == 200
    assert [theme.count for part in summary.side("con") for theme in part] == [60, 1]
    assert "loose" in summary.cons[0].name
    assert summary.cons[0].review_ids == list(range(60))
    assert summary.cons[0].quotes == ["The handle came loose."]


@pytest.mark.parametrize(
    ("topic", "wordings"),
    [
        ("account", "Can't log in.|Unable to sign in.|Login fails every time.|I cannot log in."),
        ("cleanliness", "The bathroom was dirty.|Dirty sheets.|The carpet was filthy.|The room was dirty."),
        ("battery", "The battery is weak.|Poor battery life.|Battery dies quickly."),
        ("connectivity", "The 5G is terrible.|Awful 5G."),
        ("levering", "Treg levering.|Leveringstiden var lang.|Treig levring."),
        ("kundeservice", "Dårlig kundeservice.|Elendig kundeservise."),
    ],
)
def test_wordings_of_one_complaint_are_one_theme(model, topic, wordings):
    texts = wordings.split("|")
    assert [(theme.topic, theme.count) for theme in model.summarize(texts).cons] == [(topic, len(texts))]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("They charged me twice.", "billing"),
        ("Still waiting for my money back.", "refunds"),
        ("Hidden charges on every transfer.", "price"),
    ],
)
def test_a_finding_is_placed_by_its_meaning(model, text, topic):
    assert model.summarize([text]).cons[0].topic == topic


def test_an_idiom_is_not_taken_by_its_words(model):
    assert "frokost" in model.summarize(["Vi setter pris på den gode frokosten."]).pros[0].name


@pytest.mark.parametrize(
    ("word", "wordings"),
    [
        ("gasket", "The gasket tore.|Flimsy gaskets.|It split at the gasket.|The gasket is loose."),
        ("flurbet", "The flurbet fell off.|Terrible flurbet.|Two flurbets cracked.|The flurbet is broken."),
        ("pedal", "Pedalen knakk.|Pedalene er dårlige.|Pedalen falt av etter en uke."),
    ],
)
def test_a_problem_that_the_bank_lacks_is_named_in_the_reviewers_words(model, word, wordings):
    theme = model.summarize(among_others(wordings)).cons[0]
    assert word in theme.name
    assert 2 <= len(theme.name.split()) <= 5
    assert theme.review_ids == list(range(440, 560))


def test_a_known_problem_is_not_split_by_the_things_it_is_told_of(model):
    texts = among_others("The bathroom was dirty.|Dirty sheets.|The carpet was filthy.|The room was dirty.")
    theme = model.summarize(texts).cons[0]
    assert (theme.key, theme.review_ids) == ("poor-cleanliness", list(range(440, 560)))


def test_a_thing_that_is_suddenly_complained_of_is_one_theme_however_it_is_worded(model):
    texts = [FILLER[at % 6] for at in range(600)]
    texts[300:345] = ["The quibbler is too slow.", "The quibbler costs extra.", "The quibbler smells awful."] * 15
    change = model.summarize(texts, dates=[date(2025, 1 + at // 100, 1) for at in range(600)]).changes[0]
    assert (change.key, change.period, change.count) == ("con:quibbler", "2025-04", 45)


def test_brands_people_and_bare_verdicts_name_no_theme(model):
    texts = ["Flybillig.com is a scam.", "Marla was amazing.", "Marla was rude.", "I hate Zorbo.", "Love it!"] * 12
    summary = model.summarize(texts)
    words = {word.strip(":") for theme in (*summary.pros, *summary.cons) for word in theme.name.split()}
    assert words.isdisjoint({"flybillig", "com", "marla", "zorbo", "love", "hate"})
    assert set(range(4, 60, 5)) <= set(summary.general_pros.review_ids)


def test_a_point_from_another_field_does_not_shadow_a_theme():
    (summary,) = summarize_reviews([HEADPHONES], proscons.load(), SummaryRequest())
    assert [theme.key for theme in summary.pros if "comfortable" in theme.key] == ["comfortable-to-wear-or-use"]


def test_a_topic_joins_both_sides(model):
    summary = model.summarize(["The screen is great."] * 5 + ["The display is dim."] * 3)
    assert summary.pros[0].topic == summary.cons[0].topic
    assert [(topic.pros, topic.cons) for topic in summary.topics] == [(5, 3)]


def test_a_review_counts_once_for_each_of_its_points(model):
    summary = model.summarize(["Great sound and battery life. I love the sound."] * 2, ids=["a", "b"])
    assert [theme.review_ids for theme in summary.pros] == [["a", "b"]] * 2


def test_a_key_holds_across_languages_and_the_name_follows_the_reviews(model):
    texts = ["Delivery was very fast.", "Veldig rask levering.", "Meget hurtig levering.", "Mycket snabb leverans."]
    themes = [model.summarize([text]).pros[0] for text in texts]
    assert {theme.key for theme in themes} == {"fast-delivery"}
    assert [theme.name for theme in themes] == ["fast delivery", "rask levering", "hurtig levering", "snabb leverans"]
    assert counts(model.summarize([*texts, texts[1], texts[1]]).pros) == {"rask levering": 6}


def test_one_stray_review_changes_no_other_theme_of_its_product():
    camera = ["The camera is blurry.", "Photos come out grainy.", "Great battery life.", "Poor camera."] * 3
    rows = {"text": [*camera * 3, "This camera is bad."], "phone": [*"a" * 12, *"b" * 12, *"c" * 13]}
    summaries = proscons.summarize_groups(pandas.DataFrame(rows), "phone")
    assert len({frozenset(theme.key for theme in (*each.pros, *each.cons)) for each in summaries}) == 1


def test_themes_past_the_top_are_still_counted(model):
    summary = model.summarize(["Too expensive."] * 3 + ["Rude staff."] * 2, top=1)
    assert (summary.cons[0].review_ids, summary.other_cons.review_ids) == ([0, 1, 2], [3, 4])


def test_quotes_are_clear_and_unlike_each_other(model):
    rambling = "The staff were rude " + "to me and to my aunt and to her friend " * 6 + "that day."
    clear = ["The staff at the desk were very rude.", "Such unfriendly and impolite employees."]
    texts = [rambling, "rude", clear[0], clear[0].upper(), clear[1], "The waiter was rude and arrogant to us."]
    theme = model.summarize(texts).cons[0]
    assert theme.count == 6
    assert {quote.lower() for quote in theme.quotes} == {text.lower() for text in texts[2:]}


def test_a_quote_has_no_markup(model):
    (quote,) = model.summarize(["The &#34;fast&#34; delivery was <b>late</b> again."]).cons[0].quotes
    assert quote == 'The "fast" delivery was late again.'


def test_findings_beyond_the_sample_are_counted_too(model, monkeypatch):
    texts = [*among_others("The gasket tore.|The gasket is loose."), "They charged me twice."]
    whole = model.summarize(texts)
    monkeypatch.setattr(blocks, "_SAMPLE", 100)
    monkeypatch.setattr(blocks, "_BLOCK", 30)
    sampled = model.summarize(texts)
    assert [(theme.key, theme.review_ids) for theme in sampled.cons] == [(t.key, t.review_ids) for t in whole.cons]


def test_processes_give_the_themes_that_one_does(model, monkeypatch):
    monkeypatch.setattr(blocks, "_SAMPLE", 100)
    monkeypatch.setattr(blocks, "_BLOCK", 100)
    evidence = model.summarize(among_others("The gasket tore.|The parcel came late.")).evidence
    codes = [Code("con", "Shipping delays")]
    here, spread = (find_themes(evidence, codes=codes, workers=Workers(jobs)) for jobs in (1, 2))
    assert np.count_nonzero(spread.themes == 0) == 60
    assert (here.findings.tolist(), here.themes.tolist()) == (spread.findings.tolist(), spread.themes.tolist())


def test_blank_and_foreign_reviews_keep_their_places(model):
    summary = model.summarize([None, "Tuote hajosi heti, en suosittele kenellekään.", "Great sound."])
    assert (summary.reviews, summary.empty, summary.unsupported, summary.pros[0].review_ids) == (3, 1, 1, [2])
    assert model.summarize([]).to_records() == []


@pytest.mark.parametrize(("arguments", "cause"), [({"ids": [1]}, "1 ids for 2 texts"), ({"top": 0}, "top must be")])
def test_wrong_arguments_are_named(model, arguments, cause):
    with pytest.raises(proscons.InputError, match=cause):
        model.summarize(["Great.", "Bad."], **arguments)


def test_results_become_plain_records_and_can_be_pickled(model):
    summary = model.summarize(["Great sound."])
    (record,) = summary.to_records()
    assert record.items() >= {"label": "pro", "key": "good-sound-quality", "count": 1, "review_ids": [0]}.items()
    assert pickle.loads(pickle.dumps(summary)) == summary
    (finding,) = model.extract("Great sound.").to_records()
    assert finding.items() >= {"label": "pro", "text": "Great sound.", "start": 0, "end": 12}.items()


def test_the_result_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "proscons", "summarize", HEADPHONES]
    outputs = [subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"]
    assert json.loads(outputs[0])[0]["cons"]
    assert outputs[0] == outputs[1]


WORDS = "the this of is and , . but great lid battery batteritiden ikke 's s - 😍 <br> &amp; İ"
PIECES = st.sampled_from(WORDS.split())
TEXTS = st.lists(
    st.lists(PIECES | st.text(st.characters(codec="ascii"), max_size=6), max_size=12).map(" ".join), max_size=5
)


@settings(max_examples=80)
@given(TEXTS, st.sampled_from(["en", "nb", "nn"]))
def test_every_review_with_a_finding_is_counted_and_quotes_are_verbatim(model, texts, language):
    summary = model.summarize(texts, top=2, language=language)
    analyses = list(model.extract_many(texts, language=language))
    for label, side in (("pro", "pros"), ("con", "cons")):
        themes = [theme for part in summary.side(label) for theme in part]
        with_findings = {at for at, analysis in enumerate(analyses) if getattr(analysis, side)}
        assert {at for theme in themes for at in theme.review_ids} == with_findings
        for theme in themes:
            assert theme.name
            assert theme.count == len(set(theme.review_ids))
            findings = {readable(each.text) for at in theme.review_ids for each in getattr(analyses[at], side)}
            assert findings >= set(theme.quotes) != set()


def test_ids_from_an_array_are_plain_numbers(model):
    assert '"review_ids": [4]' in json.dumps(model.summarize(["Bad wifi."], ids=np.array([4])).to_dict())
