import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def found(pattern):
    texts = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}
    return [(name, match) for name, text in texts.items() for match in re.findall(pattern, text, re.DOTALL)]


@pytest.mark.parametrize(("name", "code"), found(r"```python\n(.*?)```"), ids=lambda value: value.split()[0])
def test_a_python_example_prints_what_its_comments_say(name, code, capsys, tmp_path, monkeypatch):
    """What it prints stands after a `print`, or on comment lines of its own at the margin. "..." is any text."""
    monkeypatch.chdir(tmp_path)
    exec(compile(code, name, "exec"), {})
    expected = "".join(f"{line}\n" for line in re.findall(r"^(?: *print\(.*\)  )?# (.*)", code, re.MULTILINE))
    printed = capsys.readouterr().out
    assert expected and doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


def test_links_lead_to_files_and_headings():
    for name, link in found(r"\]\((?!https?:)([^)\s]+)\)"):
        file, _, anchor = link.partition("#")
        target = PAGES[name].parent / (file or name)
        assert target.exists(), (name, link)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], (name, link)
