"""Collections by their ir_datasets id. Only the prefix leads to that library, which may download."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proscons.errors import InputError

_PREFIX = "irds:"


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
