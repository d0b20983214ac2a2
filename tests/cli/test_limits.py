"""Huge and awkward input, in a process with capped memory and processor time."""

import gzip
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")


def extract_capped(path, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "proscons", "extract", path, *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.parametrize(
    ("name", "start", "repeated", "message"),
    [
        ("line.jsonl.gz", b'{"text": "', b"a", "longer than 20,000,000 characters"),
        ("text.txt.gz", b"", b"a" * 99 + b"\n", "longer than 20,000,000 characters"),
        ("cell.csv.gz", b'id,text\n1,"', b"a" * 99 + b"\n", "a quote opens a cell"),
        ("nested.jsonl.gz", b"", b"[" * 99_999 + b"\n", "nested too deeply"),
        ("review.jsonl.gz", b"", b'{"text": "' + b"a" * 6_000_000 + b'"}\n', "over the limit of 5,000,000"),
    ],
    ids=["line", "text", "cell", "nested", "review"],
)
def test_ten_gigabytes_are_refused_at_once(tmp_path, name, start, repeated, message):
    member = gzip.compress(repeated * (10_000_000 // len(repeated)))
    (tmp_path / name).write_bytes(gzip.compress(start) + member * 1000)
    done = extract_capped(tmp_path / name)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr


def test_long_runs_of_one_thing_take_linear_time(tmp_path):
    pieces = [
        ".",
        "a",
        "a.",
        "1. ",
        " ",
        "😍",
        "😍 a ",
        "<",
        "<p a=",
        "- ",
        "+ A",
        "ca. ",
        ":)",
        "but ",
        ", ",
        "Cons:",
        "\\n",
        "\\n+ a",
        "&",
        "(",
        "!a",
    ]
    rows = "".join(f'{{"text": "Topp {piece * (200_000 // len(piece))}"}}\n' for piece in pieces)
    (tmp_path / "in.jsonl").write_text(rows, encoding="utf-8")
    done = extract_capped(tmp_path / "in.jsonl", "-o", tmp_path / "out.csv")
    assert done.stderr.startswith(f"{len(pieces)} reviews")
