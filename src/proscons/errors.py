"""The errors that a user can mend."""

from importlib.util import find_spec

# One module that each extra alone brings.
_EXTRA_MODULES = {
    "cluster": "distributed",
    "serve": "fastapi",
    "rank": "tantivy",
    "train": "torch",
}


class InputError(ValueError):
    """Wrong input or usage. The message says where, what, and how to mend it."""


class NoBetterError(RuntimeError):
    """Training worked, but gave a model that is not worth keeping."""


class MissingExtraError(ImportError):
    """A feature needs packages that the base install leaves out."""


def require_extra(extra: str) -> None:
    """Raise, with the install command, unless the extra is installed."""
    if find_spec(_EXTRA_MODULES[extra]) is None:
        raise MissingExtraError(f'this needs the {extra} extra: run pip install ".[{extra}]" in the proscons checkout')
