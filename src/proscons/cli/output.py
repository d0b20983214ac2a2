"""Where results go, and progress while they are made."""

import os
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from proscons.errors import InputError
from proscons.formats.streams import atomic_output, check_output

_Item = TypeVar("_Item")
_QUIET_SECONDS = 0.7


def output_format(output: Path, formats: Collection[str]) -> str:
    suffix = output.suffix.lower().removeprefix(".")
    if suffix not in formats:
        raise InputError(f"{output}: cannot tell the format; end the name in .{', .'.join(formats)}")
    return suffix


def on_screen(output: Path | None) -> bool:
    return output is None and sys.stdout.isatty()


def chosen_format(asked: str | None, output: Path | None, file_formats: Collection[str], in_pipe: str) -> str:
    """The format asked for, or else by the output's name, or else a table in a terminal."""
    if asked is not None:
        suffix = output.suffix.lower().removeprefix(".") if output else asked
        # JSON Lines often goes by the name .json.
        if suffix in file_formats and suffix != asked and (suffix, asked) != ("json", "jsonl"):
            raise InputError(f"{output}: the name says {suffix} and --format says {asked}; leave out --format")
        return asked
    if output is not None:
        return output_format(output, file_formats)
    return "table" if on_screen(output) else in_pipe


def wants_colour(output: Path | None) -> bool:
    return on_screen(output) and not os.environ.get("NO_COLOR")


@contextmanager
def open_output(output: Path | None, inputs: Sequence[Path]) -> Iterator[IO[bytes]]:
    """Standard output, or a file that takes its name only when it is whole."""
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    if output.is_dir():
        raise InputError(f"{output}: this is a folder; name a file for the output")
    check_output(output, inputs)
    with atomic_output(output) as partial, partial.open("wb") as stream:
        yield stream


def with_progress(items: Iterable[_Item], noun: str, count_all: Callable[[], int] | None = None) -> Iterator[_Item]:
    """The items, with a bar in the terminal once the work turns out long. Only then is `count_all` called."""
    items = iter(items)
    started, done = time.monotonic(), 0
    for item in items:
        yield item
        done += 1
        if time.monotonic() - started > _QUIET_SECONDS:
            break
    else:
        return
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), noun, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(noun, total=None)

        def find_total() -> None:
            # The work itself will come to the same fault, and report it.
            with suppress(InputError, OSError):
                bar.update(task, total=count_all() if count_all else None)

        threading.Thread(target=find_total, daemon=True).start()
        for count, item in enumerate(items, done + 1):
            yield item
            if count % 64 == 0:
                bar.update(task, completed=count)
