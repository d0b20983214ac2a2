"""JSON for values that came from users' files."""

import json

import msgspec
import numpy as np
import orjson


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.number):
        return value.tolist()
    return msgspec.to_builtins(value) if isinstance(value, msgspec.Struct) else str(value)


def json_bytes(value: object, indent: bool = False) -> bytes:
    """UTF-8, with a line end. What JSON has no type for becomes a string."""
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    options |= orjson.OPT_INDENT_2 if indent else 0
    try:
        return orjson.dumps(value, default=_plain, option=options)
    except orjson.JSONEncodeError:
        # Half an emoji, as left by a cut at a fixed length, has no UTF-8 form and must be escaped.
        return json.dumps(value, default=_plain, indent=2 if indent else None).encode() + b"\n"
