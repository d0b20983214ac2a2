import csv
import datetime
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pyarrow.parquet
import pytest
import xlsxwriter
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
    assert first == ["1", "'+ God lyd\n'- Treg app", "7", "", "ok", "God lyd", "Treg app"]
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


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_excel_splits_on(cli, tmp_path, separator):
    texts = ["Great sound;=1+1", 'Great;"=1+1', "Great\t@A1", "Great\n=1+1", "Great;;-1+A1"]
    cli("extract", write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in texts]), "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file, delimiter=separator) for cell in row if cell[:1] in list("=+-@")]


def test_ids_percentages_and_durations_survive_from_xlsx_to_xlsx(cli, tmp_path):
    long_call = datetime.timedelta(hours=26, minutes=3)
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["id", "share", "call", "text"])
        for at, (value, pattern) in enumerate([(1, "00000"), (0.255, "0.0%"), (long_call, "[h]:mm"), ("Ok", "@")], 1):
            sheet.write(2, at, value, book.add_format({"num_format": pattern}))
    cli("extract", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx")
    assert sheet_rows((tmp_path / "out.xlsx").read_bytes())[1][:4] == ["00001", 0.255, long_call, "Ok"]
    assert b'formatCode="0.0%"' in zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/styles.xml")


@pytest.mark.parametrize("rows", [[], [{"text": None, "stars": None}], [{"text": "Great lid.", "stars": 5}] * 3])
def test_parquet_has_the_columns_of_the_csv_and_always_the_same_types(command, tmp_path, monkeypatch, rows):
    monkeypatch.setattr("proscons.reports.parquet._BATCH_ROWS", 2)
    for name in ("out.parquet", "out.csv"):
        assert command("extract", write_jsonl(tmp_path / "in.jsonl", rows), "-o", tmp_path / name).returncode == 0
    table = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    cells = [[cell or "" for cell in row.values()] for row in table.to_pylist()]
    assert [table.column_names, *cells] == csv_rows(tmp_path / "out.csv")
    assert set(table.schema.types) == {pyarrow.string()}


def test_our_own_pros_and_cons_are_not_taken_for_boxes(command, tmp_path):
    command("extract", write_jsonl(tmp_path / "in.jsonl", [{"text": "Great lid."}]), "-o", tmp_path / "out.csv")
    assert len(json.loads(command("extract", tmp_path / "out.csv").stdout)["pros"]) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_output_keeps_its_mode(command, tmp_path, mode):
    (output := tmp_path / "out.csv").touch()
    output.chmod(mode)
    assert command("extract", EXAMPLE, "-o", output).returncode == 0
    assert (output.stat().st_mode & 0o777, len(csv_rows(output))) == (mode, 6)


@pytest.mark.parametrize("lock", ["~$out.xlsx", ".~lock.out.xlsx#", None])
def test_an_output_that_is_open_is_refused_before_the_input_is_read(command, tmp_path, monkeypatch, lock):
    (output := tmp_path / "out.xlsx").write_text("old")
    path_open = Path.open

    def open_as_on_windows(path, mode="r", *others, **named):
        if path == output and "r" not in mode:
            raise PermissionError(13, "Permission denied", str(path))
        return path_open(path, mode, *others, **named)

    if lock:
        (tmp_path / lock).touch()
    else:
        monkeypatch.setattr(Path, "open", open_as_on_windows)
    done = command("extract", tmp_path / "missing.csv", "-o", output)
    assert (done.returncode, f"{output}: open in" in done.stderr, output.read_text()) == (2, True, "old")


def test_half_an_emoji_is_written(cli, tmp_path):
    source = write_jsonl(tmp_path / "in.jsonl", [{"text": "Love it \ud83d"}])
    for name in ("out.jsonl", "out.json", "out.csv", "out.xlsx", "out.parquet"):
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
