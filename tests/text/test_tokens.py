from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.text.tokens import fingerprint, token_start, tokenize, untokenize, whole_words


@pytest.mark.parametrize(
    "spellings",
    [
        ("god , men", "god, men", "GOD,MEN", "<b>god</b>,&nbsp;men"),
        ("it isn't", "it isn’t", "it is n't", "it isn ' t", "it isn&#39;t"),
        ("« Bra »", '"bra"', "`` bra ''", "“bra”"),
        ("Levering👎👎", "Levering 👎 👎", "Levering👎🏽👎🏽👎🏽"),
        ("dårlig", "da\u030arlig", "dår\u00adlig"),
        ("sooo bad", "soooooo bad"),
        ("order 1234567", "order 98765432"),
    ],
)
def test_spellings_that_look_the_same(spellings):
    assert len({tuple(tokenize(text)) for text in spellings}) == 1


def test_stored_models_keep_their_tokens():
    assert tokenize("Won't buy: 1/10, 250kr!!!") == [
        "won",
        "'",
        "t",
        "buy",
        ":",
        "1",
        "/",
        "10",
        ",",
        "000",
        "kr",
        "!",
        "!",
    ]


def test_untokenize():
    assert untokenize("It is n't bad , and it ' s ( almost ) « new » .") == "It isn't bad, and it's (almost) «new»."


def test_fingerprints_ignore_spacing_and_case_but_tell_emoji_apart():
    assert fingerprint("It isn ' t good .") == fingerprint("it isn’t GOOD")
    assert fingerprint("👍") != fingerprint("👎")


@given(st.text(st.characters()))
def test_every_token_can_be_stored_on_a_line(text):
    for token in tokenize(text):
        assert token.split() == [token]
        assert token.encode()


@pytest.mark.parametrize(
    "written",
    [
        ["Wi", "-", "Fi"],
        ["isn", "&#39;", "t", "&amp;", "cheap"],
        ["1080", "p", "!", "!!", "𝗕𝗮𝗱"],
        ["da\u030ar\u00adlig", ",", "men"],
    ],
)
def test_tokens_know_their_place(written):
    chunk = "".join(written)
    starts = [token_start(chunk, number) for number in range(len(tokenize(chunk)))]
    assert [chunk[start:end] for start, end in pairwise([*starts, None])] == written


def test_whole_words_join_the_tokens_that_touch():
    assert whole_words("Wi-Fi isn`t 1080p, sooo dår\u00adlig") == ["Wi", "Fi", "isn't", "1080p", "sooo", "dårlig"]
