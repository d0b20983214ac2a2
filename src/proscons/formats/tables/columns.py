"""Finding columns by their usual English and Norwegian names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proscons.errors import InputError

_NOT_IN_NAME = re.compile(r"[\W_]+")
_WORDS_TO_NAME_QUESTION = 3


def name_key(name: object) -> str:
    """What "Review Text", "review_text" and "reviewText" share."""
    return _NOT_IN_NAME.sub("", str(name).casefold())


def quoted(names: Sequence[str], most: int = 30) -> str:
    lines = (" ".join(name.split()) for name in names[:most])
    shown = ", ".join(f'"{line[:60]}{"…" * (len(line) > 60)}"' for line in lines)
    return shown + (", …" if len(names) > most else "")


@dataclass(frozen=True)
class Role:
    """What a column is for: the option that names it, and its usual names in tiers, the surest first."""

    noun: str
    option: str
    tiers: tuple[str, ...]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(" ".join(self.tiers).split())

    def find(self, columns: Sequence[str], chosen: str | None, source: str) -> str | None:
        """The column that the user chose, or else the one with a usual name, if any."""
        if chosen is not None:
            return find_column(columns, chosen, source, self.option)
        for tier in self.tiers:
            found = [column for column in columns if name_key(column) in tier.split()]
            if len(found) > 1:
                raise InputError(
                    f"{source}: {quoted(found)} could each be the {self.noun}; pass {self.option} with one"
                )
            if found:
                return found[0]
        return None

    def require(self, columns: Sequence[str], chosen: str | None, source: str) -> str:
        found = self.find(columns, chosen, source)
        if found is None:
            raise InputError(f"{source}: no {self.noun} column among {quoted(columns)}; pass {self.option} with one")
        return found


def find_column(columns: Sequence[str], chosen: str, source: str, option: str) -> str:
    """The column of that name, in any letter case. A survey's question can be named by its first words."""
    if chosen in columns:
        return chosen
    found = [column for column in columns if name_key(column) == name_key(chosen)]
    if not found and len(chosen.split()) >= _WORDS_TO_NAME_QUESTION:
        found = [column for column in columns if name_key(column).startswith(name_key(chosen))]
    if len(found) != 1:
        raise InputError(f'{source}: no column "{chosen}" among {quoted(columns)}; pass {option} with one')
    return found[0]


TEXT = Role(
    "text",
    "--text-column",
    (
        "text tekst reviewtext reviewstext reviewbody reviewcontent reviewdescription anmeldelsestekst omtaletekst",
        "review body content comment feedback sentence anmeldelse omtale kommentar tilbakemelding innhold innhald "
        "setning brødtekst fritekst",
        "reviews comments sentences message opinion answer response anmeldelser omtaler omtalar kommentarer "
        "kommentarar tilbakemeldinger tilbakemeldingar melding vurdering svar",
    ),
)
ID = Role("id", "--id-column", ("id", "reviewid anmeldelseid anmeldelsesid omtaleid", "sentid"))
LABEL = Role("label", "--label-column", ("label", "sentiment polarity class etikett merkelapp klasse polaritet"))
REVIEW = Role("review id", "--group-column", ("reviewid", "docid"))
