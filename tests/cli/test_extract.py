import csv
import datetime
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from proscons.reports import spreadsheets
from proscons.reports.spreadsheets import Sheet, write_xlsx

EXAMPLE = Path(__file__).parents[2] / "examples" / "reviews.csv"
COMMAND = [sys.executable, "-m", "proscons"]
RISKY = ["=1+1", "+ God lyd", "- Treg app", "@home", "<script>alert(1)</script>", "<r>rich</r>", "{=A1}"]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def sheet_rows(content, index=0):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return workbook.get_sheet_by_name(workbook.sheet_names[index], load_merged_cells=False).to_python()


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_pipe_gets_json_lines_in_order(cli):
    rows = [json.loads(line) for line in cli("extract", EXAMPLE).stdout.splitlines()]
    assert [row["id"] for row in rows] == ["1", "2", "3", "4", "5"]
    assert list(rows[0]) == ["id", "status", "sentences", "pros", "cons"]
    assert "The handle came loose after two weeks." in [found["text"] for found in rows[1]["cons"]]


def test_standard_input_needs_no_torch():
    script = "import sys; sys.modules['torch'] = None; from proscons.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "extract", "-"],
        input=b"Lyden er flott.\nAppen er treg.",
        capture_output=True,
    )
    (row,) = map(json.loads, done.stdout.splitlines())
    assert (row["id"], row["pros"][0]["text"], row["cons"][0]["text"]) == (1, "Lyden er flott.", "Appen er treg.")


def test_help_imports_nothing_heavy():
    script = "import sys, proscons.cli; print([name for name in ('numpy', 'rich', 'torch') if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_a_review_cannot_steer_the_terminal(cli, tmp_path):
    source = write_jsonl(
        tmp_path / "in.jsonl", [{"id": "\x1b[2J", "text": "Excellent \x1bc kettle, I love it!"}, {"text": ""}]
    )
    shown = cli("extract", source, "--format", "table").stdout
    assert "Excellent c kettle, I love it!" in shown
    assert "(no text)" in shown
    assert "\x1b" not in shown


def test_csv_keeps_every_column_even_a_late_one(cli, tmp_path):
    rows = [{"text": "+ God lyd\n- Treg app", "pros": 7}, *[{"text": ""}] * 300, {"text": None, "late": -5}]
    assert cli("extract", write_jsonl(tmp_path / "in.jsonl", rows), "-o", tmp_path / "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    header, first, *_, last = csv_rows(tmp_path / "out.csv")
    assert header == ["id", "text", "pros", "late", "status", "proscons_pros", "proscons_cons"]
    assert first == ["1", "'+ God lyd\n- Treg app", "7", "", "ok", "God lyd", "Treg app"]
    assert last == ["302", "", "", "-5", "empty", "", ""]


def test_text_stays_text_in_spreadsheets(cli, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": text, "=heading": "007"} for text in RISKY])
    cli("extract", source, "-o", tmp_path / "out.csv")
    assert not any(cell.startswith(tuple("=+-@")) for row in csv_rows(tmp_path / "out.csv") for cell in row)
    cli("extract", source, "-o", tmp_path / "out.xlsx")
    rows = sheet_rows((tmp_path / "out.xlsx").read_bytes())
    assert [(row[1].strip(), row[2]) for row in rows] == [("text", "=heading"), *((text, "007") for text in RISKY)]


def test_xlsx_keeps_types_and_stays_within_excels_limits(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_SHEET_ROWS", 2)
    day = datetime.date(2026, 1, 5)
    content = io.BytesIO()
    write_xlsx(content, [Sheet("Rows", ["a", "b"], [["4", day], [10**17, float("nan")], ["😍" * 20_000, True]])])
    assert sheet_rows(content.getvalue()) == [["a", "b"], [4, day], [str(10**17), ""]]
    assert sheet_rows(content.getvalue(), 1) == [["a", "b"], ["😍" * 16_381 + " […]", True]]


def test_half_an_emoji_is_written(cli, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": "Love it \ud83d"}])
    for name in ("out.jsonl", "out.json", "out.csv", "out.xlsx"):
        assert cli("extract", source, "-o", tmp_path / name).returncode == 0
    assert json.loads((tmp_path / "out.json").read_text())[0]["sentences"][0]["text"] == "Love it \ud83d"


def test_a_failed_run_leaves_the_old_output_and_nothing_else(cli, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Fine."}\n' * 500 + "{broken")
    (tmp_path / "out.jsonl").write_text("old")
    done = cli("extract", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "in.jsonl:501: not valid JSON" in done.stderr
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in.csv", "-o", "in.csv"], "this is also an input"),
        (["in.csv", "-o", "link.csv"], "this is also an input"),
        ([".", "-o", "in.csv"], "this is also an input"),
        (["in.csv", "-o", "out.doc"], "cannot tell the format"),
        (["in.csv", "-o", "nowhere/out.csv"], "does not exist"),
        (["missing.csv"], "missing.csv: No such file"),
        (["in.csv", "--text-column", "body"], 'no column "body" among "text"'),
        (["in.csv", "--model", "nowhere"], "no manifest.json here"),
        (["in.csv", "--encoding", "klingon"], "unknown encoding"),
        (["in.csv", "--jobs", "0"], "--jobs must be from 1"),
    ],
)
def test_wrong_usage(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("text\nFine.\n")
    Path("link.csv").symlink_to("in.csv")
    done = cli("extract", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert Path("in.csv").read_text() == "text\nFine.\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "extract", EXAMPLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "proscons: cannot go on: No space left on device\n")


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "extract", EXAMPLE], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")
