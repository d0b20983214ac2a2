"""What the requests hold."""

from codecs import BOM_UTF8
from typing import Annotated, Any, Self, TypeVar

import msgspec
from fastapi import HTTPException
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, model_validator

from proscons.api.model import LanguageChoice
from proscons.formats.tables.columns import quoted
from proscons.formats.tables.dates import DateOrder
from proscons.server.limits import Limits
from proscons.themes.periods import Period
from proscons.themes.summaries import MOST_THEMES, Order

_MinScore = Annotated[float, Field(ge=0, le=1, description="Keep only the findings with this score or more.")]
_Cells = list[int | float | str | None] | None


class Texts(BaseModel):
    """Either `text`, which gets one result, or `texts`, which gets a list."""

    model_config = ConfigDict(extra="forbid", strict=True)

    text: str | None = None
    texts: list[str | None] | None = Field(None, validation_alias=AliasChoices("texts", "sentences", "reviews"))

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if ("text" in self.model_fields_set) == (self.texts is not None):
            raise ValueError('give either "text" or a list of "texts"')
        return self

    @property
    def all(self) -> list[str | None]:
        return [self.text] if self.texts is None else self.texts

    def shaped(self, results: list[Any]) -> Any:
        return results[0] if self.texts is None else results


class ExtractRequest(Texts):
    top: int | None = Field(None, ge=1, description="Keep so many findings in each review.")
    min_score: _MinScore = 0.0
    language: LanguageChoice = "auto"


class SummarizeRequest(Texts):
    ids: list[Any] | None = Field(None, description="One for each text; else they count from 0.")
    top: int = Field(MOST_THEMES, ge=1, description="The most themes in each list.")
    ratings: _Cells = Field(None, description='One for each text, such as 4 or "4 out of 5".')
    dates: _Cells = Field(None, description='One for each text, such as "2025-03-31" or Unix time.')
    groups: _Cells = Field(None, description="One for each text. The answer is then a list, with a summary of each.")
    date_order: DateOrder | None = Field(None, description="What comes first in 03/05/2025, if no date shows it.")
    period: Period | None = Field(None, description="What to look for changes by; else it is chosen from the dates.")
    order: Order = "count"
    codebook: list[dict[str, Any]] | None = Field(None, description='Your own themes: rows with "side" and "name".')
    min_score: _MinScore = 0.0
    language: LanguageChoice = "auto"


class Refusal(BaseModel):
    detail: str


_Body = TypeVar("_Body", bound=Texts)


def parse(body: bytes, kind: type[_Body], limits: Limits) -> _Body:
    try:
        # PowerShell and .NET write a byte order mark.
        value = msgspec.json.decode(body.removeprefix(BOM_UTF8))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise HTTPException(400, f'the body is not valid UTF-8 JSON ({error}); send {{"texts": [...]}}') from None
    if not isinstance(value, dict):
        raise HTTPException(422, 'the body must be an object, such as {"texts": [...]}')
    # Before the items are checked, which costs an error for each wrong one.
    unknown = value.keys() - kind.model_fields.keys()
    limits.check_batch(max([len(unknown), *(len(inner) for inner in value.values() if isinstance(inner, list))]))
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = f"{quoted(['.'.join(map(str, first['loc']))])}: " if first["loc"] else ""
        is_unknown = first["type"] == "extra_forbidden"
        cause = f"unknown field; use {', '.join(kind.model_fields)}" if is_unknown else first["msg"]
        raise HTTPException(422, place + cause.removeprefix("Value error, ")) from None
