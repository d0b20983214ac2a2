"""The tutorial's commands run, and show what its prose says.

Its counts and quotes follow the bundled models. To write today's output into the page, run

    REFRESH_TUTORIAL=1 python -m pytest tests/docs/test_tutorial.py
"""

import csv
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/tutorial.md"
BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)


@pytest.fixture
def transcript(cli, tmp_path, monkeypatch):
    """Runs the commands of a block, and gives the block as a terminal would show it."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(block):
        shown = ""
        for command in re.findall(r"^\$ proscons (.*)", block, re.MULTILINE):
            arguments = shlex.split(command)
            result = cli(*arguments, *([] if "-o" in arguments else ["--format", "table"]))
            assert result.returncode == 0, result.stderr
            shown += f"$ proscons {command}\n{result.stdout}{result.stderr}".replace("\\", "/")
        return shown

    return run


def outline(shown):
    """The commands, headings and messages without their numbers. The themes' lines are indented."""
    return [re.sub(r"\d+", "0", line) for line in shown.splitlines() if not line.startswith(" ")]


def section(shown, heading):
    return shown.partition(f"\n{heading}\n")[2].partition("\n\n")[0]


def cells(workbook):
    sheet = CalamineWorkbook.from_path(workbook).get_sheet_by_index(0, load_merged_cells=False)
    return {cell for row in sheet.to_python() for cell in row}


def test_the_tutorial_shows_what_its_commands_print(transcript):
    written = PAGE.read_text(encoding="utf-8")
    fresh = BLOCK.sub(lambda block: transcript(block[0]), written)
    if os.environ.get("REFRESH_TUTORIAL"):
        PAGE.write_text(fresh, encoding="utf-8", newline="\n")
    else:
        assert outline(fresh) == outline(written)

    _, changes, stars, _, corrected, _ = BLOCK.findall(fresh)
    assert re.search(r"connection.* rose in 2025-05", section(changes, "What changed"))
    assert "headband" in section(stars, "Cons").splitlines()[0]
    assert "Bluetooth dropouts rose in 2025-05" in corrected and "(new)" in corrected

    with Path("examples/themes.csv").open(encoding="utf-8") as file:
        corrected_keys = {row["key"] for row in csv.DictReader(file)}
    assert corrected_keys <= cells("themes.xlsx")
    themes = cells("report.xlsx")
    assert "Confusing app" in themes and "fast delivery" not in themes


def test_the_tutorial_quotes_the_start_of_the_export():
    quoted = re.search(r"```text\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert (ROOT / "examples/headphones.csv").read_text(encoding="utf-8").startswith(quoted)
