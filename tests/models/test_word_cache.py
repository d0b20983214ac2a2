import zlib

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from proscons.models import word_cache
from proscons.models.folder import BUNDLED
from proscons.models.vocabulary import read_vectors
from proscons.models.word_cache import WordCache
from proscons.text.subwords import subword_hashes
from proscons.text.tokens import tokenize

STORED = read_vectors(BUNDLED)
PIECES = [
    *("good", "GOOD", "Dårlig", "is", " n't", "N'T", "sooo", "ΟΔΟΣ", "İ", "ﬁn", "a\u030a", "1234", "12345678"),
    *("batterylife", "batterxlife", "abcdefgh1ijklmnop", "abcdefgh2ijklmnop", "<br>", "<a href=x y>", "&amp;", "&#65;"),
    *(" ", " ", "  ", "\n", "\t", "\xa0", "\x1c", "\x00", "\x01", ".", ",", "!", "...", "''", "ÿ", "😍", "\ud83d"),
]
WORDS = ["blå ", "Bær", "good", " ", "\n", "\xa0", ". ", ",x", "<b>", "<br />", "😍 ", "12 ", "\u200b "]
SENTENCES = st.one_of(st.text(st.characters()), st.lists(st.sampled_from(PIECES), max_size=25).map("".join))


@settings(max_examples=300)
@given(st.lists(st.lists(SENTENCES, min_size=1, max_size=5), max_size=3))
@example([["is", "n't good.", ""], ["is  n't <b>good</b>"], ["a " * 600]])
def test_batches_give_the_vectors_of_the_plain_tokens(batches):
    cache = WordCache(STORED)
    for sentences in batches:
        ids, starts, lengths = cache.encode(sentences, 512).encoded
        for sentence, start, length in zip(sentences, starts, lengths, strict=True):
            expected = STORED.vectors(tokenize(sentence)[:512])
            np.testing.assert_array_equal(cache.vectors[ids[start : start + length]], expected)


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map("".join), min_size=1, max_size=4))
def test_a_token_starts_where_its_offset_says(sentences):
    worded = WordCache(STORED).encode(sentences, 512)
    for number, sentence in enumerate(sentences):
        tokens = tokenize(sentence)
        offsets = worded.offsets(np.full(len(tokens), number), np.arange(len(tokens)))
        assert [tokenize(sentence[offset:])[0] for offset in offsets] == tokens


def test_vectors_keep_their_rows_as_the_cache_grows():
    words = ["".join(letters) for letters in np.random.default_rng(0).choice(list("abcdefgh"), (6000, 7))]
    cache = WordCache(STORED)
    first, second = (cache.encode(part, 8).encoded for part in (words[:500], words[500:]))
    rows = np.concatenate([first.ids[first.starts], second.ids[second.starts]])
    np.testing.assert_array_equal(cache.vectors[rows], STORED.vectors([tokenize(word)[0] for word in words]))


def test_chunks_that_share_a_slot_keep_their_own_words(monkeypatch):
    monkeypatch.setattr(word_cache, "_SLOT_BITS", 1)
    cache, words = WordCache(STORED), ["god", "dårlig", "fine", "broken", "god", "ny"]
    for _ in range(3):
        encoded = cache.encode(words, 8).encoded
        np.testing.assert_array_equal(cache.vectors[encoded.ids[encoded.starts]], STORED.vectors(words))


def test_stored_models_keep_their_hashes():
    assert subword_hashes(["å"])[0].tolist() == [2488997388, 440526107, 2126095372]


@given(st.lists(st.text(max_size=45), max_size=5))
def test_hashes_are_the_crc_of_each_run(words):
    marked = [f"<{word[:40]}>".encode() for word in words]
    runs = [[m[at : at + n] for at in range(len(m)) for n in (3, 4, 5) if at + n <= len(m)] for m in marked]
    hashes, counts = subword_hashes(words)
    assert hashes.tolist() == [zlib.crc32(run) for own in runs for run in own]
    assert counts.tolist() == list(map(len, runs))
