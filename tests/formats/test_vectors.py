import gzip
import zipfile

import numpy as np
import pytest

from proscons.errors import InputError
from proscons.formats.corpora.vectors import WordVectors, inferred_vectors, read_word_vectors, write_word_vectors

pytest.importorskip("gensim")

VECTORS = WordVectors(["god", "dårlig"], np.array([[1, 0.5, -2], [0, 3, 1e-3]], np.float32))
TEXT = "Lyden er god. Appen er treg.\nSkjermen er god. Batteriet er dårlig.\n" * 5


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("packing", ["plain", "gz", "zip"])
def test_the_content_tells_the_format(tmp_path, binary, packing):
    path = plain = tmp_path / "vectors"
    write_word_vectors(plain, VECTORS, binary)
    if packing == "gz":
        (path := tmp_path / "vectors.gz").write_bytes(gzip.compress(plain.read_bytes()))
    if packing == "zip":
        with zipfile.ZipFile(path := tmp_path / "58.zip", "w") as archive:
            archive.writestr("meta.json", "{}")
            archive.write(plain, "model.bin" if binary else "model.txt")
    words, vectors = read_word_vectors(path)
    assert words == VECTORS.words
    np.testing.assert_array_equal(vectors, VECTORS.vectors)


def test_words_lose_case_and_tag_and_the_plain_form_wins(tmp_path):
    (path := tmp_path / "v.txt").write_bytes(b"\xef\xbb\xbfGod 1 1\r\ngod 2 2\r\nhus_NOUN 3 3\r\nhus_VERB 4 4\r\n")
    words, vectors = read_word_vectors(path)
    assert dict(zip(words, vectors[:, 0], strict=True)) == {"god": 2, "hus": 3}


@pytest.mark.parametrize("content", [b"", b"text,label\nGod,pro\n", b"3 2\ngod 1 1\n", b"1 2\ngod 1 1 1\n", b"0 5\n"])
def test_other_files_are_refused(tmp_path, content):
    (path := tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match="not readable as word vectors"):
        read_word_vectors(path)


@pytest.mark.parametrize("header", ["2 3\n", ""])
@pytest.mark.parametrize(("old", "new"), [("\n", "\r"), ("\n", " \r\n\r\n"), (" ", "\t")])
def test_text_vectors_as_editors_save_them(tmp_path, header, old, new):
    (path := tmp_path / "v.txt").write_bytes(f"{header}god 1 0.5 -2\ndårlig 0 3 1e-3\n".replace(old, new).encode())
    words, vectors = read_word_vectors(path)
    assert words == VECTORS.words
    np.testing.assert_array_equal(vectors, VECTORS.vectors)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"god 1 2\nfin 1", "line 2 has 1 numbers, not 2"),
        (b"1 2\ngod 1 2\nfin 1 2\n", "promises 1 words, and 2 follow"),
        (b"1 2\ngod 1,5 2,5\n", "'1,5'"),
        ("dårlig 1 2\n".encode("cp1252"), "not in UTF-8"),
        (b"999999999 300\ngod \0\0", "cut short"),
    ],
)
def test_damaged_vectors_name_the_cause(tmp_path, content, cause):
    (path := tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_word_vectors(path)


def test_embed_with_a_seed_repeats(cli, tmp_path):
    (text := tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    for name in ("a.bin", "b.txt"):
        result = cli("embed", text, "--method", "word2vec", "--size", 8, "--seed", 3, "-o", tmp_path / name)
        assert result.returncode == 0, result.stderr
    first, second = read_word_vectors(tmp_path / "a.bin"), read_word_vectors(tmp_path / "b.txt")
    assert set(first.words) == {*TEXT.lower().replace(".", "").split(), "."}
    np.testing.assert_array_equal(first.vectors, second.vectors)
    assert not inferred_vectors(tmp_path / "a.bin", ["skjerm"]).words


def test_fasttexts_own_file_gives_vectors_for_unseen_words(cli, tmp_path):
    (text := tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    assert cli("embed", text, "--size", 4, "--subwords", "-o", tmp_path / "v.bin").returncode == 0
    assert "skjerm" not in read_word_vectors(tmp_path / "v.bin").words
    assert inferred_vectors(tmp_path / "v.bin", ["skjerm"]).vectors.any()
    (tmp_path / "cut.bin").write_bytes((tmp_path / "v.bin").read_bytes()[:93])
    with pytest.raises(InputError, match="cut short"):
        read_word_vectors(tmp_path / "cut.bin")


def test_vectors_for_lemmas(cli, tmp_path):
    (text := tmp_path / "text.txt").write_text("The screens were cracked. " * 5)
    assert cli("embed", text, "--size", 4, "--lemmas", "en", "-o", tmp_path / "v.bin").returncode == 0
    assert set(read_word_vectors(tmp_path / "v.bin").words) == {"the", "screen", "be", "crack", "."}


def test_a_recipes_corpus_leaves_out_what_it_holds_out(cli, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / "test.txt").write_text("Appen er treg.")
    (recipe := tmp_path / "r.toml").write_text(
        'corpus = [{path = "text.txt", unit = "reviews"}]\nexclude = [{path = "test.txt", unit = "reviews"}]'
    )
    assert cli("embed", tmp_path, "--recipe", recipe, "--size", 4, "-o", tmp_path / "v.bin").returncode == 0
    assert {"god", "treg"} & set(read_word_vectors(tmp_path / "v.bin").words) == {"god"}
