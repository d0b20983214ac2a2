import pytest

import proscons


def labels(rows):
    return [(sentence.label, sentence.keyphrase) for sentence in proscons.label(rows).sentences]


@pytest.mark.parametrize(
    ("side", "phrase", "text"),
    [
        ("pro", "Friendly staff", "The employees were very welcoming."),
        ("con", "Expensive", "It is far too pricey."),
        ("pro", "Rask levering", "Pakken kom veldig fort."),
    ],
)
def test_the_same_point_matches_in_other_words(side, phrase, text):
    assert labels([{"text": text, f"{side}s": phrase}]) == [(side, phrase)]


@pytest.mark.parametrize(
    ("box", "phrase", "text"),
    [
        ("pros", "Easy to use", "It is not easy to use."),
        ("pros", "God lyd", "Den har ikke god lyd."),
        ("cons", "Not comfortable", "It is very comfortable."),
        ("pros", "Friendly staff", "The battery lasts wonderfully long."),
    ],
)
def test_the_opposite_or_another_point_does_not_match(box, phrase, text):
    assert labels([{"text": text, box: phrase}]) == [("neutral", None)]


def test_a_sentence_with_both_sides_is_dropped_though_one_is_in_no_box():
    result = proscons.label([{"text": "The staff were friendly, but the room was filthy.", "pros": "Friendly staff"}])
    assert (result.sentences, [each.keyphrase for each in result.dropped]) == ([], ["Friendly staff"])


def test_a_review_meets_its_own_boxes_alone():
    rows = [
        {"text": "The staff were friendly. It is too expensive.", "cons": "Noisy, expensive"},
        {"text": "The staff were friendly."},
        {"text": "", "pros": "Clean room"},
        {"text": "The room was clean. The staff were friendly.", "pros": "Friendly staff", "cons": "None"},
    ]
    no_match = ("neutral", None)
    assert labels(rows) == [no_match, ("con", "expensive"), no_match, no_match, ("pro", "Friendly staff")]
