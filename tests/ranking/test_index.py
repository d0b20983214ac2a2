import json
import random
import signal
import subprocess
import sys
from collections import Counter
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.errors import InputError
from proscons.formats.corpora.collections import Document
from proscons.ranking import indexing
from proscons.ranking.index import MANIFEST, Index
from proscons.ranking.indexing import build_index
from proscons.ranking.search import search
from proscons.ranking.terms import Analyser, term_count


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "The batteries<br />aren’t charging &amp; it's LOUD", ["batteri", "not", "charg", "loud"]),
        ("en", "won't boot", ["not", "boot"]),
        ("nb", "Batteriene er ikke da\u030arlige", ["batteri", "ikk", "dår"]),
        ("nb", "kamera kameraet høyttaler høyttaleren høyttalerne", ["kam"] * 2 + ["høyttal"] * 3),
        ("nn", "skjermane og skjermen", ["skjerm", "skjerm"]),
    ],
)
def test_terms_are_stemmed_and_keep_negation(language, text, terms):
    assert Analyser(language).terms(text) == terms


@given(st.text(st.characters(), max_size=60))
def test_any_text_gives_terms_that_can_be_counted_in_place(text):
    spaced = Analyser("en").spaced(text)
    assert term_count(spaced) == len(spaced.split())
    assert all(spaced.count(f" {term} ") == count for term, count in Counter(spaced.split()).items())


def test_statistics_and_bm25_are_exact_across_appends(indexed, monkeypatch):
    monkeypatch.setattr(indexing, "_PENDING_TERMS", 3)
    draw = random.Random(1)
    words = ["cat", "dog", "emu", "fox", "gnu", "hen"]
    # Long enough for tantivy to round the lengths.
    texts = [draw.choices(words, [1, 2, 20, 20, 20, 20], k=draw.randint(100, 300)) for _ in range(400)]
    indexed(*map(" ".join, texts[:250]))
    index = indexed(*map(" ".join, texts[250:]))
    total = sum(map(len, texts))
    assert (index.documents, index.all_terms) == (400, total)
    assert [index.collection_frequency(word) for word in words] == [sum(t.count(word) for t in texts) for word in words]

    def bm25(text, word):
        df, tf = sum(word in other for other in texts), text.count(word)
        return log(1 + (400 - df + 0.5) / (df + 0.5)) * tf * 2.2 / (tf + 1.2 * (0.25 + 0.75 * len(text) * 400 / total))

    expected = sorted((2 * bm25(text, "cat") + bm25(text, "dog") for text in texts), reverse=True)
    for depth in (1, 10, 100):
        assert index.retrieve(["cat", "dog", "cat", "yak"], depth).bm25 == pytest.approx(expected[:depth])


def test_the_language_is_detected_and_then_kept(indexed):
    index = indexed("Skjermene er ikke så gode, og jeg er skuffet.", "Veldig god lyd.", language=None)
    assert [hit.id for hit in search(index, "skjermen", 5)] == ["d1"]
    assert indexed("The screen is very good and it works.", language=None).language == "nb"
    with pytest.raises(InputError, match="stemmed as Norwegian"):
        indexed("More.", language="en")


@pytest.mark.parametrize(("ids", "named"), [(["x", "y", "z", "y"], "y"), (["x", "d1"], "d1")])
def test_a_duplicate_id_is_named_and_nothing_is_added(indexed, ids, named):
    folder = indexed("cat").folder
    with pytest.raises(InputError, match=f'duplicate id "{named}"'):
        build_index(folder, lambda _: [Document(name, "cat") for name in ids], None, append=True)
    assert (Index(folder).documents, Index(folder).collection_frequency("cat")) == (1, 1)


def test_only_one_run_writes_at_a_time(indexed, tmp_path):
    def documents(_):
        with pytest.raises(InputError, match="another process"):
            indexed("dog")
        yield Document("a", "cat")

    build_index(tmp_path / "index", documents, "en", append=False)
    assert Index(tmp_path / "index").documents == 1


KILLED = """
import os, sys, pathlib
from proscons.formats.corpora.collections import Document
from proscons.ranking.indexing import build_index
def documents(first):
    yield from (Document(f"k{number}", "cat") for number in range(9000))
    os.kill(os.getpid(), 9)
build_index(pathlib.Path(sys.argv[1]), documents, "en", True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_run_changes_nothing(indexed, tmp_path):
    def kill():
        assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / "index"]).returncode == -signal.SIGKILL

    kill()
    with pytest.raises(InputError, match="did not finish"):
        Index(tmp_path / "index")
    build_index(tmp_path / "index", lambda _: [Document("k1", "cat")], "en", append=False)
    (tmp_path / "index").rename(tmp_path / "first")
    assert Index(tmp_path / "first").documents == 1
    indexed("cat")
    kill()
    index = indexed("cat cat")
    assert (index.documents, index.collection_frequency("cat")) == (2, 3)


@pytest.mark.parametrize(
    ("content", "message"), [(json.dumps({"format": 9}), "format 9, and this release reads 2"), ("{", "damaged")]
)
def test_the_manifest_is_checked(indexed, content, message):
    folder = indexed("cat").folder
    (folder / MANIFEST).write_text(content)
    with pytest.raises(InputError, match=message):
        Index(folder)
    with pytest.raises(InputError, match=message):
        indexed("dog")


def test_a_cut_off_file_is_called_damaged(indexed):
    folder = indexed("cat").folder
    next(folder.rglob("*.store")).write_bytes(b"cut")
    with pytest.raises(InputError, match="the index is damaged"):
        Index(folder)
