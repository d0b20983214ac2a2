"""From plain values, as TOML has them, to checked dataclasses."""

import difflib
from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from proscons.errors import InputError

_Settings = TypeVar("_Settings")
_KINDS = {int: "a whole number", float: "a number", str: "a string", bool: "true or false", tuple: "a list in brackets"}


def checked(kind: type[_Settings], settings: dict[str, Any], place: str) -> _Settings:
    types = get_type_hints(kind)
    for key in settings.keys() - types.keys():
        close = difflib.get_close_matches(key, types, 1)
        mend = f'did you mean "{close[0]}"?' if close else f"the keys are {', '.join(types)}"
        raise InputError(f'{place}: unknown key "{key}"; {mend}')
    for field in fields(kind):  # type: ignore[arg-type]
        if field.default is MISSING and field.name not in settings:
            raise InputError(f'{place}: "{field.name}" is missing; add it')
    return kind(**{key: _convert(types[key], value, f"{place}: {key}") for key, value in settings.items()})


def _convert(kind: Any, value: Any, place: str) -> Any:
    origin, options = get_origin(kind), get_args(kind)
    if origin is UnionType:
        # TOML has no null, so a recipe unsets what its base set with false.
        return None if value is None or value is False else _convert(options[0], value, place)
    if origin is Literal:
        if value not in options:
            raise InputError(f"{place} must be one of {', '.join(options)}, not {value!r}")
        return value
    if origin is tuple and isinstance(value, list | tuple):
        return tuple(_convert(options[0], item, place) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return checked(kind, value, place)
    if type(value) is kind or (kind is float and type(value) is int):
        if kind in (int, float) and not 0 <= value < 2**63:
            raise InputError(f"{place} must be finite, and 0 or more, not {value}")
        return kind(value)
    raise InputError(f"{place} must be {_KINDS.get(origin or kind, 'a table')}, not {value!r}")
