"""Collections by their ir_datasets id. Only the prefix leads to that library, which may download."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proscons.errors import InputError

_PREFIX = "irds:"
_TEXT_FIELDS = ("title", "query", "text", "body", "abstract", "summary", "content", "contents")


def is_dataset(source: Path) -> bool:
    return source.as_posix().startswith(_PREFIX)


def dataset_items(source: Path, part: str) -> Iterator[Any]:
    """The data set's "docs", "queries" or "qrels"."""
    import ir_datasets

    name = source.as_posix().removeprefix(_PREFIX)
    try:
        dataset = ir_datasets.load(name)
    except KeyError:
        raise InputError(f'ir_datasets has no "{name}"; look the id up in its catalogue') from None
    if not getattr(dataset, f"has_{part}")():
        raise InputError(f'ir_datasets has no {part} for "{name}"; name one of its subsets')
    try:
        yield from getattr(dataset, f"{part}_iter")()
    except (ImportError, RuntimeError, OSError) as error:
        # It has logged which files it needs, and where to put them.
        raise InputError(f'ir_datasets cannot read "{name}" ({error}); give it what it asks for') from None


def document_text(document: Any) -> str:
    return str(document.default_text()) if hasattr(document, "default_text") else "\n".join(_prose_fields(document))


def query_text(query: Any) -> str:
    """The short form, which the data sets list before any description."""
    return str(query.default_text()) if hasattr(query, "default_text") else _prose_fields(query)[0]


def _prose_fields(item: Any) -> list[str]:
    """For the data sets that do not say which of their fields is the text."""
    strings = {name: value for name, value in item._asdict().items() if isinstance(value, str)}
    usual = [value for name, value in strings.items() if name in _TEXT_FIELDS]
    found = usual or [value for name, value in strings.items() if not name.endswith(("id", "url"))]
    if not found:
        raise InputError(f"this data set has no text among its fields ({', '.join(item._fields)}); name another")
    return found
