import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.text.characters import BLOCK_TAG
from proscons.text.sentences import split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Elsker den 👨‍👩‍👧😍. |Lyden er dårlig.",
        "God lyd.|Dårlig batteri.",
        "Kjøpt på example.com i går.",
        "Bought on Example.Com for my son.",
        "See https://example.com/a.Html?q=Yes for more.",
        "Super lyd! 😍 |Appen er treg.",
        "Super lyd 😍 |Appen er treg",
        "I ❤️ Oslo in June.",
        "Nice one :) |Would buy again.",
        "Vi kom 17. mai og bodde i 3. etasje. |Den koster ca. 2.500 kr. |Den takler f.eks. Netflix.",
        "Vi kom 17. Mai i fjor.",
        'The 6.1" screen is sharp. |The 5" one is dim.',
        "Dr. Lie and Mrs. J. K. Berg met us at 9 a.m. sharp. |It cost $4.99. |10 people waited.",
        "We fell back on plan B. |The rest was fine.",
        "Hotellet ligger ved St. Hanshaugen. |«Rolig», sto det. |Det var det ikke.",
        "«Er det alt?» spurte hun. |– Ja, sa han.",
        'He said "never again." |We left.',
        "great phone. |battery is poor!|never again",
        "It was ok... but slow. |Well... |Never mind.",
        "Den har lader, kabel osv. |Alt virker. |Kabler o.l. følger med.",
        "Det er telefonen min. |den tar 5 min. å lade.",
        "Room no. 12 was cold. |I said no. |They left.",
        "Den er god . |Men ( litt ) dyr !",
        "Prisen (!) er høy.",
        "great sound.|terrible battery.|i gave up",
        "kanon service.|der er aldrig problemer på butik.dk eller shop.eksempel.com",
        "mail kari.nordmann@example.org or see example.travel/faq and notes.txt",
        "200 kr inkl.moms, f.eks.denne, ca.tre dager",
        "Small shower|Friendly staff|I liked it",
        "snabb leverans|Överlag nöjd",
        "My PlayStation, iPhone, macOS and eBay work on easyJet and youTube.",
        "See example.com/orderStatus or myShop.com, tagged #neverAgain, with vitaminC.",
        "Den klarar t.ex. Netflix och s.k. Smart-appar. |Även ljudet är bra.|Överlag nöjd.",
        "Den kan fx. Netflix iflg. Peter. |Vi kom 3. Marts.",
    ],
)
def test_boundaries(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    "text",
    [
        "God lyd<br />Treg app",
        "<p class='a'>God lyd</p><P>Treg app</P>",
        "<ul><li>God lyd</li><li>Treg app</li></ul>",
        "God lyd&lt;br&gt;Treg app",
        "&lt;p class=&quot;a&quot;&gt;God lyd&amp;lt;BR /&amp;gt;Treg app&lt;/p&gt;",
        "+ God lyd\n- Treg app",
        "+God lyd\r\n\r\n-Treg app\r\n",
        "+ God lyd - Treg app",
        "• God lyd • Treg app",
        "1. God lyd\n2) Treg app",
        "\ufeff  God lyd\u2028Treg app ",
    ],
)
def test_markup_and_list_marks_are_left_out(text):
    assert sentences(text) == ["God lyd", "Treg app"]


def test_a_minus_sign_stays_on_its_number():
    assert sentences("-20 grader tåler den.") == ["-20 grader tåler den."]


def test_a_hard_wrapped_line_goes_on():
    text = "The kettle boils a full litre in about three minutes, which is far\nquicker than our old one.\nnice lid"
    assert sentences(text) == [text.removesuffix("\nnice lid"), "nice lid"]


PIECES = [
    "God",
    "lyd",
    "ca",
    "A",
    "3",
    ".",
    "!",
    "?",
    "…",
    " ",
    " ",
    "\n",
    "\r",
    "<br>",
    "</b>",
    "&lt;br&gt;",
    "<",
    '"',
    "»",
    "-",
    "+",
    "•",
    "😍",
    ":)",
    ")",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)))
def test_offsets_are_ordered_and_no_letter_is_lost(text):
    spans = split_sentences(text)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges)
    assert all(text[start:end] and text[start:end] == text[start:end].strip() for start, end in spans)
    between = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert not any(map(str.isalpha, re.sub(rf"<{BLOCK_TAG}|&lt;br&gt;|&nbsp;|\\[rn]", "", between)))


@pytest.mark.parametrize("gap", ["&nbsp;", " &#160; ", "\\n", "\\r\\n\\r\\n"])
def test_an_escaped_space_or_line_break_after_a_stop(gap):
    assert sentences(f"God lyd.{gap}Dårlig batteri.") == ["God lyd.", "Dårlig batteri."]
