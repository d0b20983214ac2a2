import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.text.tokens import fingerprint, located_tokens, tokenize, untokenize, whole_words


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


def test_tokens_know_their_place():
    text = "<b>Wi-Fi</b> isn&#39;t 1080p!!! 𝗕𝗮𝗱"
    written = [text[start:end] for _, start, end in located_tokens(text)]
    assert written == ["Wi", "-", "Fi", "isn", "&#39;", "t", "1080", "p", "!!!", "!!!", "𝗕𝗮𝗱"]


def test_whole_words_join_the_tokens_that_touch():
    assert whole_words("Wi-Fi isn`t 1080p, sooo dår\u00adlig") == ["Wi", "Fi", "isn't", "1080p", "sooo", "dårlig"]


PIECES = [
    "is",
    " ",
    "n't",
    "N'T",
    "<br>",
    "<",
    "b>",
    "&amp;",
    "'",
    "!",
    "İ",
    "Σ",
    "a\u030a",
    "\u00ad",
    "1234",
    "\n",
    "👎🏽",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=12).map("".join)))
def test_located_tokens_are_the_models_tokens_in_order(text):
    tokens = list(located_tokens(text))
    assert [token.text for token in tokens] == tokenize(text)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    assert all(0 <= start < end <= len(text) for _, start, end in tokens)
