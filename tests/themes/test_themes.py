import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proscons

FILLER = ["Great screen.", "Love it!", "The price is great.", "Came on Tuesday.", "The app is slow.", "Great sound."]


def counts(themes):
    return {theme.name: theme.count for theme in themes}


def test_a_repeated_complaint_leads_with_its_true_count(model):
    texts = ["The handle came loose."] * 60 + ["The box smelled odd."] + ["Boils fast."] * 139
    summary = model.summarize(texts)
    assert summary.reviews == 200
    assert counts(summary.cons) == {"handle": 60, "box": 1}
    assert summary.cons[0].review_ids == list(range(60))
    assert summary.cons[0].quotes == ["The handle came loose."]
    assert counts(summary.pros) == {"speed": 139}


@pytest.mark.parametrize(
    ("name", "wordings"),
    [
        ("battery", "The battery is weak.|Poor battery life.|The batteries die quickly.|It won't charge."),
        ("batteri", "Dårlig batteri.|Batteritiden er elendig.|Batteriene svikter.|Kort batterilevetid.|Batteria dør."),
        (
            "hinge",
            "The hinge snapped.|Flimsy hinges.|It broke at the hinge.|Had to replace the hinge.|This hinge is junk.",
        ),
        ("gasket", "The gasket tore in a week.|The rubber on the gasket split.|Awful gasket.|My gasket is mouldy."),
        ("flurbet", "The flurbet fell off.|Terrible flurbet.|Two flurbets cracked.|I had trouble with the flurbet."),
        (
            "leaks",
            "It leaks.|The lid leaks.|Water leaked on the counter.|Started leaking on day two.|Leaks everywhere.",
        ),
        ("squeaks", "It squeaks.|The seat squeaks.|Squeaks all the time.|It squeaked from the start."),
        ("peels", "It peels.|Terrible peeling.|It peeled in a week.|The coating peels."),
        ("kickstand", "The kickstand snapped.|Useless kickstand.|The kick-stand broke off."),
        ("dyse", "Elendig dyse.|Dysa gikk i stykker.|Dysene er ubrukelige.|Spraydysen er dårlig.|Dysen er ødelagt."),
        ("pedal", "Pedalen knakk.|Pedalene er dårlige.|Fotpedalen er treg."),
        ("stropp", "Stroppen røk.|Dårlige stropper.|Stroppene løsner hele tiden.|Skulderstroppen er for kort."),
        ("levering", "Treg levering.|Leveringstiden var lang.|Leveringen tok tre uker.|Elendig levering, ikkje bra."),
        ("price", "Too expensive.|The price is too high.|Overpriced.|Not worth the money."),
    ],
)
def test_wordings_of_one_complaint_are_one_theme(model, name, wordings):
    wordings = wordings.split("|")
    texts = [FILLER[at % 6] for at in range(440)] + [wordings[at % len(wordings)] for at in range(120)]
    theme = model.summarize(texts).cons[0]
    assert (theme.name, theme.review_ids) == (name, list(range(440, 560)))
    assert len(set(theme.quotes) & set(wordings)) == 3


def test_a_rare_compound_joins_the_theme_of_its_part(model):
    assert counts(model.summarize(["Flott frokost."] * 3 + ["Frokostbuffeten er flott."]).pros) == {"frokost": 4}


def test_parts_that_fail_alike_stay_apart(model):
    summary = model.summarize(["The handle broke."] * 9 + ["The lid broke."] * 4 + ["It broke."] * 5)
    assert counts(summary.cons) == {"handle": 9, "durability": 5, "lid": 4}


def test_a_divisive_subject_has_one_name_in_both_lists(model):
    summary = model.summarize(["The screen is great."] * 5 + ["The display is dim."] * 3)
    assert (counts(summary.pros), counts(summary.cons)) == ({"screen": 5}, {"screen": 3})


def test_a_review_counts_once_for_each_of_its_subjects(model):
    summary = model.summarize(["Great sound and battery life. I love the sound."] * 2, ids=["a", "b"])
    assert counts(summary.pros) == {"sound": 2, "battery life": 2}
    assert summary.pros[0].review_ids == ["a", "b"]


def test_general_verdicts_the_product_and_its_brand_make_no_theme(model):
    texts = ["Love it!", "Great product.", "I love this tuner.", "Great tuner.", "I love my Zorbo.", "Flott mobil."] * 4
    summary = model.summarize(texts)
    assert (summary.pros, summary.general_pros.count) == ([], 24)


def test_languages_share_a_theme_named_in_the_commoner_one(model):
    assert counts(model.summarize(["Dårlig skjerm."] * 3 + ["The screen is dim."]).cons) == {"skjerm": 4}


def test_themes_past_the_top_are_still_counted(model):
    summary = model.summarize(["The lid is weak."] * 3 + ["The handle is weak."] * 2, top=1)
    assert (counts(summary.cons), summary.other_cons.review_ids) == ({"lid": 3}, [3, 4])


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
    theme = {"name": "sound", "count": 1, "review_ids": [0], "quotes": ["Great sound."]}
    assert summary.to_records() == [{"group": None, "label": "pro", "reviews": 1, **theme}]
    assert pickle.loads(pickle.dumps(summary)) == summary
    finding = {"label": "pro", "text": "Great sound.", "start": 0, "end": 12, "score": 0.98}
    assert model.extract("Great sound.").to_records() == [finding]


def test_the_result_does_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "proscons", "summarize", Path(__file__).parents[2] / "examples/headphones.csv"]
    outputs = [subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"]
    assert json.loads(outputs[0])[0]["cons"]
    assert outputs[0] == outputs[1]


WORDS = "the this of is and , . but great lid battery batteritiden ikke 's s - 😍 <br> &amp; İ"
PIECES = st.sampled_from(WORDS.split())
TEXTS = st.lists(st.lists(PIECES | st.text(max_size=6), max_size=12).map(" ".join), max_size=5)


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
            assert all(any(quote in texts[at] for at in theme.review_ids) for quote in theme.quotes)


def test_ids_from_an_array_are_plain_numbers(model):
    assert '"review_ids": [4]' in json.dumps(model.summarize(["Bad wifi."], ids=np.array([4])).to_dict())


def test_a_word_that_only_ends_like_a_subject_stays_apart(model):
    texts = ["Trykket er svakt.", "Ringen er løs."] * 9 + ["Fingeravtrykket er stygt.", "Lamineringen er løs."] * 3
    assert counts(model.summarize(texts).cons) == {"trykk": 9, "ring": 9, "fingeravtrykk": 3, "laminering": 3}
