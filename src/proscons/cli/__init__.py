"""The command: arguments in, printing and exit codes out. Each command imports its job only when it runs."""

import atexit
import gc
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from proscons.cli.crossval import crossval
from proscons.cli.embed import embed
from proscons.cli.evaluate import evaluate
from proscons.cli.extract import extract
from proscons.cli.groups import with_groups
from proscons.cli.index import index
from proscons.cli.label import label
from proscons.cli.rank import rank
from proscons.cli.search import search
from proscons.cli.serve import serve
from proscons.cli.summarize import summarize
from proscons.cli.train import train
from proscons.cli.tune import tune
from proscons.cli.wording import NoteFormatter, flag
from proscons.errors import InputError, MissingExtraError, ProsconsError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, no_args_is_help=True)
for command in (
    extract,
    summarize,
    label,
    train,
    evaluate,
    crossval,
    tune,
    embed,
    index,
    search,
    rank,
    serve,
):
    app.command()(with_groups(command))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"proscons {version('proscons')}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """The pros and cons of Norwegian, English, Danish and Swedish reviews."""


def main() -> None:
    logger = logging.getLogger("proscons")
    handler = logging.StreamHandler()
    handler.setFormatter(NoteFormatter())
    logger.handlers = [handler]
    logger.setLevel(logging.INFO)
    # Being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Python would search all that is loaded for cycles on its way out, which is slow after a large job or torch.
    atexit.register(gc.freeze)
    # The network's threads need the interpreter only for moments, and by default wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    try:
        app(prog_name="proscons")
    except ProsconsError as error:
        _fail(error.worded(flag), 2 if isinstance(error, InputError) else 1)
    except MissingExtraError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename or 'cannot go on'}: {error.strerror}" if error.strerror else str(error), 1)
    except MemoryError:
        _fail("out of memory; give less input at a time", 1)
    except SystemExit as stop:
        if stop.code == 128 + signal.SIGINT:
            _fail("interrupted", 128 + signal.SIGINT)
        raise


def _fail(message: str, code: int) -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on its way out, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    print("proscons:", "".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
    sys.exit(code)
