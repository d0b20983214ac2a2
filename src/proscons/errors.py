"""The errors that a user can mend.

Code below the interfaces does not know how it was called, so it never names a flag. It gives a cause, and a remedy in
which each parameter stands in braces under its Python name:

    raise InputError(f"{path}: no text column", "pass {text_column} with one")

The library and the server then say `text_column`, and the command says `--text-column`. The user's own text belongs in
the cause, where braces mean nothing.
"""

import re
from collections.abc import Callable
from importlib.util import find_spec
from typing import Self

_PARAMETER = re.compile(r"\{([a-z_]+)\}")
# One module that each extra alone brings.
_EXTRA_MODULES = {
    "cluster": "distributed",
    "serve": "fastapi",
    "rank": "tantivy",
    "train": "torch",
}


class ProsconsError(Exception):
    """A cause, and perhaps a remedy that names parameters."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    @property
    def parameters(self) -> list[str]:
        return _PARAMETER.findall(self.remedy)

    def worded(self, spell: Callable[[str], str]) -> str:
        """The whole message, with each parameter as `spell` writes it."""
        remedy = _PARAMETER.sub(lambda found: spell(found[1]), self.remedy)
        return f"{self.cause}; {remedy}" if remedy else self.cause

    def at(self, place: str) -> Self:
        """The same error, opening with where it happened."""
        return type(self)(f"{place}: {self.cause}", self.remedy)

    def __str__(self) -> str:
        return self.worded(str)


def parameter(name: str) -> str:
    """How a remedy names a parameter that is held in a variable."""
    return "{" + name + "}"


class InputError(ProsconsError, ValueError):
    """Wrong input or usage. The message says where, what, and how to mend it."""


class NoBetterError(ProsconsError, RuntimeError):
    """Training worked, but gave a model that is not worth keeping."""


class WorkerError(ProsconsError, ChildProcessError):
    """A process that shared the work was lost."""


class Advice(ProsconsError, UserWarning):
    """A note that names a parameter. It is logged, not raised: `logger.warning(Advice(cause, remedy))`."""


class MissingExtraError(ImportError):
    """A feature needs packages that the base install leaves out."""


def require_extra(extra: str) -> None:
    """Raise, with the install command, unless the extra is installed."""
    if find_spec(_EXTRA_MODULES[extra]) is None:
        raise MissingExtraError(f'this needs the {extra} extra: run pip install ".[{extra}]" in the proscons checkout')


def require_gensim() -> None:
    if find_spec("gensim") is None:
        raise MissingExtraError(
            "files of word vectors need gensim: run pip install gensim. "
            "The train extra brings it before Python 3.14, and from there it has to be compiled"
        )
