"""The JSON that proscons stores. Each file opens with its format number, which is read here and nowhere else."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from proscons.errors import InputError

_Stored = TypeVar("_Stored")


class NewerFormatError(InputError):
    """The file is sound, but from a later release."""


def parse_stored(
    stored: bytes | str,
    build: Callable[[dict[str, Any]], _Stored],
    *,
    place: Path,
    noun: str,
    newest: int,
    damaged: InputError,
) -> _Stored:
    """What `build` makes of the file's content, which it gets with the "format" key.

    A format after `newest` is refused with both numbers. `damaged` is raised if the file is not such JSON, or if
    `build` fails on it.
    """
    try:
        content = json.loads(stored)
        written = content["format"] = int(content["format"])
        if written < 1:
            raise ValueError(written)
        if written <= newest:
            return build(content)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise damaged from None
    raise NewerFormatError(
        f"{place}: the {noun} has format {written}, and this release reads {newest}", "upgrade proscons"
    )
