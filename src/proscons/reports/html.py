"""The one self-contained page: its shell, escaping and tables."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

# Half an emoji has no UTF-8 form, and HTML allows no control characters.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")


@cache
def asset(name: str) -> str:
    """A style sheet or script from reports/assets."""
    return (files("proscons.reports") / "assets" / name).read_text(encoding="utf-8")


def escape(value: object) -> str:
    """Any value as text that is safe between tags and in a quoted attribute."""
    return html.escape(_UNWRITABLE.sub("\ufffd", str(value)))


def table(header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "", text_columns: int = 1) -> str:
    """Every cell is escaped. The first `text_columns` stand to the left, and the rest, being numbers, to the right."""

    def line(tag: str, cells: Sequence[object]) -> str:
        kinds = ["" if at < text_columns else ' class="number"' for at in range(len(cells))]
        inner = "".join(f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{inner}</tr>\n"

    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    body = "".join(line("td", row) for row in rows)
    return (
        f'<div class="scroll" tabindex="0"><table>{title}<thead>{line("th", header)}</thead>'
        f"<tbody>{body}</tbody></table></div>\n"
    )


def fragment(body: str, style: str) -> str:
    """Markup for a notebook, with its style kept from the page around it."""
    rules = re.sub(r"^( *)(?::root|body) ", r"\1& ", asset("page.css") + style, flags=re.MULTILINE)
    return f'<div class="proscons"><style>.proscons {{\n{rules} & {{ padding: 0.5rem 1rem; }} }}</style>{body}</div>'


def _script_hash(script: str) -> str:
    """How a content security policy names one inline script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def page_ends(title: str, style: str = "", script: str = "", allow: str = "", framed: str = "") -> tuple[str, str]:
    """What comes before and after the body, for a page that is written as a stream.

    The browser is told to make no request and to run no script but `script`, and `framed` in a frame; `allow` adds
    directives to that policy.
    """
    scripts = " ".join(_script_hash(text) for text in (script, framed) if text) or "'none'"
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src {scripts}; {allow}"
    opening = (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy.strip()}">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{asset('page.css')}{style}</style>\n</head>\n<body>\n<main>\n<h1>{escape(title)}</h1>\n"
    )
    return opening, f"</main>\n{f'<script>{script}</script>' if script else ''}\n</body>\n</html>\n"


def page(title: str, body: str, style: str = "", script: str = "", allow: str = "", framed: str = "") -> str:
    """A whole document, with `title` as its heading. `body` is markup: pass users' text through `escape`."""
    opening, closing = page_ends(title, style, script, allow, framed)
    return opening + body + closing
