"""Self-contained pages: their templates, assets, escaping and tables."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

# Half an emoji has no UTF-8 form, and HTML allows no control characters.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")
_PIECES_AT_ONCE = 500


@cache
def asset(*names: str) -> str:
    """Style sheets or scripts from reports/assets, joined."""
    folder = files("proscons.reports") / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def escape(value: object) -> str:
    """Any value as text that is safe between tags and in a quoted attribute."""
    return html.escape(_UNWRITABLE.sub("\ufffd", str(value)))


def _script_hash(script: str) -> str:
    """How a content security policy names one inline script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("proscons.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=asset, script_hash=_script_hash)
    return environment


def stream(template: str, **values: object) -> Iterator[str]:
    """A file of reports/templates, piece by piece. It escapes every value that it does not mark as safe."""
    pieces = _environment().get_template(template).stream(values)
    pieces.enable_buffering(_PIECES_AT_ONCE)
    for piece in pieces:
        yield _UNWRITABLE.sub("\ufffd", piece)


def render(template: str, **values: object) -> str:
    return "".join(stream(template, **values))


def table(header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "", text_columns: int = 1) -> str:
    """The first `text_columns` stand to the left, and the rest, being numbers, to the right."""
    return render("table.html", header=header, rows=rows, caption=caption, text_columns=text_columns)


def fragment(body: str, style: str) -> str:
    """Markup for a notebook, with its style kept from the page around it."""
    rules = re.sub(r"^( *)(?::root|body) ", r"\1& ", asset("page.css") + style, flags=re.MULTILINE)
    return f'<div class="proscons"><style>.proscons {{\n{rules} & {{ padding: 0.5rem 1rem; }} }}</style>{body}</div>'


def page(title: str, body: str, style: str = "") -> str:
    """A whole document, with `title` as its heading. `body` is markup: pass users' text through `escape`."""
    return render("article.html", title=title, body=body, style=style)
