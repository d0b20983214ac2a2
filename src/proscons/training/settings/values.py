"""The kinds of value that a setting takes, and checking plain TOML values against them."""

import difflib
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta

from proscons.errors import InputError

_LARGEST = 2**63 - 1
LARGEST_LAYER = 4096

Count = Annotated[int, Meta(ge=0, le=_LARGEST, description="a whole number, 0 or more")]
Size = Annotated[int, Meta(gt=0, le=_LARGEST, description="a whole number above 0")]
Layer = Annotated[int, Meta(gt=0, le=LARGEST_LAYER, description=f"a whole number from 1 to {LARGEST_LAYER:,}")]
LayerOrZero = Annotated[int, Meta(ge=0, le=LARGEST_LAYER, description=f"a whole number from 0 to {LARGEST_LAYER:,}")]
Amount = Annotated[float, Meta(ge=0, le=_LARGEST, description="a finite number, 0 or more")]
Positive = Annotated[float, Meta(gt=0, le=_LARGEST, description="a finite number above 0")]
Share = Annotated[float, Meta(ge=0, lt=1, description="a number from 0 to below 1")]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A group of settings. A rule that joins several of them raises InputError in `__post_init__`."""

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {field.name: field.default for field in msgspec.structs.fields(cls)}


_Group = TypeVar("_Group", bound=Settings)


def checked(group: type[_Group], values: Mapping[str, Any]) -> _Group:
    """The values are converted one by one, so that an error names the key and what it takes."""
    fields = {field.name: field for field in msgspec.structs.fields(group)}
    refuse_unknown(values, fields)
    for field in fields.values():
        if field.required and field.name not in values:
            raise InputError(f'"{field.name}" is missing; add it')
    return group(**{key: _converted(key, value, fields[key].type) for key, value in values.items()})


def refuse_unknown(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(key, known, 1)
            mend = f'did you mean "{close[0]}"?' if close else f"the keys are {', '.join(known)}"
            raise InputError(f'unknown key "{key}"; {mend}')


def _converted(key: str, value: Any, kind: Any) -> Any:
    inner = get_args(kind)
    if type(None) in inner and value is False:
        return None  # TOML has no null, so a recipe unsets what its base set with false.
    holds_groups = get_origin(kind) is tuple and isinstance(inner[0], type) and issubclass(inner[0], Settings)
    if holds_groups and isinstance(value, list) and all(isinstance(table, dict) for table in value):
        try:
            return tuple(checked(inner[0], table) for table in value)
        except InputError as error:
            raise error.at(key) from None
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise InputError(f"{key} must be {_described(kind)}, not {value!r}") from None


def _described(kind: Any) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return str(inner[1].description)
    if origin is Literal:
        return f"one of {', '.join(inner)}"
    if origin is tuple:
        return f"a list in brackets, with each item {_described(inner[0])}"
    if type(None) in inner:
        return _described(inner[0])
    return {str: "a string", bool: "true or false"}.get(kind, "a table")
