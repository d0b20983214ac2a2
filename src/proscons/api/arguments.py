"""The arguments that the library's jobs share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from proscons.errors import InputError, parameter
from proscons.formats.memory import Data, as_paths
from proscons.formats.tables.records import ReadOptions


class Reading(TypedDict, total=False):
    """How to read the data, as the commands' options of the same names say it."""

    text_column: str
    input_format: str
    encoding: str
    sheet: str
    # All of these in one value, which is how the commands pass them.
    options: ReadOptions


def read_options(reading: Reading) -> ReadOptions:
    for key in reading.keys() - Reading.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {key!r}")
    changes: dict[str, Any] = {"format" if key == "input_format" else key: value for key, value in reading.items()}
    options: ReadOptions = changes.pop("options", ReadOptions())
    return replace(options, **changes)


def one_path(data: Data | None, name: str) -> Path | None:
    if data is None:
        return None
    path, *more = as_paths(data, name)
    if more:
        raise InputError(f"{name} takes one file or folder, not {len(more) + 1}")
    return path


def check_choice(name: str, value: object, choices: Sequence[str | None]) -> None:
    if value not in choices:
        raise InputError(f"unknown {name} {value!r}", f"{parameter(name)} takes {', '.join(filter(None, choices))}")


def check_range(name: str, value: object, least: int, most: int) -> None:
    if not (isinstance(value, int) and least <= value <= most):
        raise InputError(
            f"{value!r} is out of range", f"{parameter(name)} takes a whole number from {least} to {most:,}"
        )
