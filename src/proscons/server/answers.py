"""The shapes of the answers for OpenAPI, made from the library's own results so that the two cannot drift apart."""

import dataclasses
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec
from pydantic import BaseModel, create_model

from proscons.api import results

# The client sent the review's text, so it is not sent back.
_LEFT_OUT = {(results.Analysis, "text")}


@cache
def answer_model(result: Any) -> type[BaseModel]:
    """It has the fields that the result shows. One with `repr=False` is the reports' own, and is in no answer."""
    kinds = get_type_hints(result)
    fields: dict[str, Any] = {}
    for name, is_required in _shown_fields(result).items():
        if (result, name) not in _LEFT_OUT:
            fields[name] = (_in_answer(kinds[name]), ... if is_required else None)
    return create_model(result.__name__, __doc__=result.__doc__, **fields)


def _shown_fields(result: Any) -> dict[str, bool]:
    """Each with whether it is always there."""
    if issubclass(result, msgspec.Struct):
        return {field.name: field.required for field in msgspec.structs.fields(result)}
    return {field.name: True for field in dataclasses.fields(result) if field.repr}


def _in_answer(kind: Any) -> Any:
    """The type, with a model in place of each result inside it."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (list, tuple, dict, Union, UnionType):
        container: Any = Union if origin is UnionType else origin
        return container[tuple(map(_in_answer, inner))]
    is_result = isinstance(kind, type) and (dataclasses.is_dataclass(kind) or issubclass(kind, msgspec.Struct))
    return answer_model(kind) if is_result else kind


Analysis: Any = answer_model(results.Analysis)
Prediction: Any = answer_model(results.Prediction)
Summary: Any = create_model(
    "Summary", __base__=answer_model(results.Summary), __doc__=results.Summary.__doc__, notes=(list[str], [])
)
