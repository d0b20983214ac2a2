"""Finding columns by their usual English, Norwegian, Danish and Swedish names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from proscons.errors import InputError, parameter

_NOT_IN_NAME = re.compile(r"[\W_]+")
_WORDS_TO_NAME_QUESTION = 3
# The parts of a nested field's name that only wrap it, as in the App Store's "attributes.body" and "im:rating.label".
_WRAPPERS = frozenset(
    [
        "attributes",
        "commentanswers",
        "data",
        "fields",
        "im",
        "label",
        "node",
        "properties",
        "review",
        "reviews",
        "value",
    ]
)


def name_key(name: object) -> str:
    """What "Review Text", "review_text" and "reviewText" share."""
    return _NOT_IN_NAME.sub("", str(name).casefold())


def heading_key(column: str) -> str:
    """The `name_key` of a column without its wrappers: "body" for "attributes.body", but not for "reply.body"."""
    parts = [name_key(part) for part in re.split("[.:]", column)]
    return "".join(part for part in parts if part not in _WRAPPERS) or name_key(column)


def free_names(names: Sequence[str], theirs: Iterable[str]) -> list[str]:
    """Our names for columns beside the input's. If one of them is taken, all get a prefix."""
    taken, columns = set(map(name_key, theirs)), list(names)
    while taken.intersection(map(name_key, columns)):
        columns = [f"proscons_{column}" for column in columns]
    return columns


def quoted(names: Sequence[str], most: int = 30) -> str:
    lines = (" ".join(name.split()) for name in names[:most])
    shown = ", ".join(f'"{line[:60]}{"…" * (len(line) > 60)}"' for line in lines)
    return shown + (", …" if len(names) > most else "")


@dataclass(frozen=True)
class Role:
    """What a column is for: the parameter that names it, and its usual names in tiers, the surest first."""

    noun: str
    parameter: str
    tiers: tuple[str, ...]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(" ".join(self.tiers).split())

    @property
    def remedy(self) -> str:
        return f"pass {parameter(self.parameter)} with one"

    def candidates(self, columns: Sequence[str]) -> list[str]:
        """The columns with the surest of the usual names."""
        for key in (name_key, heading_key):
            for tier in self.tiers:
                if found := [column for column in columns if key(column) in tier.split()]:
                    return found
        return []

    def find(self, columns: Sequence[str], chosen: str | None, source: str) -> str | None:
        """The column that the user chose, or else the one with a usual name, if any."""
        if chosen is not None:
            return find_column(columns, chosen, source, self.parameter)
        found = self.candidates(columns)
        if len(found) > 1:
            raise InputError(f"{source}: {quoted(found)} could each be the {self.noun}", self.remedy)
        return found[0] if found else None

    def require(self, columns: Sequence[str], chosen: str | None, source: str) -> str:
        found = self.find(columns, chosen, source)
        if found is None:
            raise InputError(f"{source}: no {self.noun} column among {quoted(columns)}", self.remedy)
        return found


def find_column(
    columns: Sequence[str], chosen: str, source: str, asked_as: str, questions: Mapping[str, str] | None = None
) -> str:
    """The column of that name, in any letter case. A survey's column also goes by its question, or its first words.

    `asked_as` is the parameter that gave the name, and `questions` holds the second name of some columns.
    """
    if chosen in columns:
        return chosen
    wanted = name_key(chosen)
    own_names = [(column, name_key(column)) for column in columns]
    second_names = [(column, name_key(question)) for column, question in (questions or {}).items()]
    found = {column for column, key in own_names if key == wanted}
    found = found or {column for column, key in second_names if key == wanted}
    if not found and len(chosen.split()) >= _WORDS_TO_NAME_QUESTION:
        found = {column for column, key in own_names + second_names if key.startswith(wanted)}
    if len(found) != 1:
        remedy = f"pass {parameter(asked_as)} with one"
        raise InputError(f'{source}: no column "{chosen}" among {quoted(columns)}', remedy)
    return found.pop()


TEXT = Role(
    "text",
    "text_column",
    (
        "text tekst reviewtext reviewstext reviewbody reviewcontent reviewdescription anmeldelsestekst omtaletekst "
        "recensionstext omdömestext",
        "review body content comment feedback sentence anmeldelse omtale kommentar tilbakemelding innhold innhald "
        "setning brødtekst fritekst indhold sætning tilbagemelding recension omdöme innehåll brödtext fritext",
        "reviews comments sentences message opinion answer response anmeldelser omtaler omtalar kommentarer "
        "kommentarar tilbakemeldinger tilbakemeldingar melding vurdering svar besked recensioner omdömen meddelande "
        "synpunkter",
    ),
)
TITLE = Role(
    "title",
    "text_column",
    (
        "reviewtitle reviewstitle reviewheadline reviewheading reviewsummary anmeldelsestittel omtaletittel "
        "anmeldelsestitel anmeldelsesoverskrift recensionstitel recensionsrubrik omdömesrubrik",
        "title headline heading tittel titel overskrift rubrik",
        "summary",
    ),
)
PROS = Role(
    "pros",
    "pros_column",
    (
        "pros pro reviewpros fordeler fordelar pluss fordele fördelar",
        "advantages positives positivereview positivt plus liked likedtext love positivomtale positivanmeldelse "
        "positivrecension positivtomdöme",
        "positive likes positiv likte",
    ),
)
CONS = Role(
    "cons",
    "cons_column",
    (
        "cons con reviewcons ulemper minus nackdelar",
        "disadvantages negatives negativereview negativt drawbacks disliked dislikedtext hate negativomtale "
        "negativanmeldelse negativrecension negativtomdöme",
        "negative dislikes negativ likteikke",
    ),
)
ID = Role(
    "id",
    "id_column",
    ("id", "reviewid anmeldelseid anmeldelsesid omtaleid recensionsid omdömesid", "sentid", "respondentid responseid"),
)
RATING = Role(
    "rating",
    "rating_column",
    (
        "reviewrating reviewsrating reviewstars reviewscore reviewerscore reviewerrating userrating",
        "rating starrating overallrating ratingoverall ratingvalue ratingstars",
        "stars star stjerner stjärnor antallstjerner antalstjerner antalstjärnor terningkast betyg bedømmelse karakter",
        "score overall overallscore totalscore ratings vurdering rangering poeng poäng omdöme",
        "nps npsscore csat",
    ),
)
DATE = Role(
    "date",
    "date_column",
    (
        "reviewdate reviewsdate datereview reviewcreatedutc reviewcreated reviewsubmitdateandtime reviewdatetimeutc "
        "reviewdatetime unixreviewtime anmeldelsesdato omtaledato recensionsdatum omdömesdatum",
        "date dato datum",
        "published publisheddate datepublished publishedatdate publishdate publicationdate publisert publisertdato "
        "publiseringsdato udgivet publicerad publiceringsdatum posted posteddate dateposted postedat postedon",
        "created createdat createddate datecreated createtime createdtime createdutc createdon creationdate "
        "timestampcreated opprettet oppretta oprettet skapad submitted submittedat submitdate datesubmitted "
        "submissiondate submissiontime innsendt indsendt inskickad recordeddate responsedate",
        "publishedat reviewtime reviewtimestamp reviewedat",
        "timestamp datetime tidspunkt tidsstempel tidpunkt tidsstämpel at time completiontime",
        "enddate dateofexperience experiencedate updated updatedat lastupdated lastmodified",
    ),
)
PRODUCT = Role(
    "product",
    "by",
    (
        "product productname producttitle produkt produktnavn produktnamn",
        "company companyname business businessname app appname hotel hotelname hotell item itemname vare varenavn "
        "firma selskap virksomhed företag",
        "brand merke mærke märke model modell store shop butikk butik productid asin sku",
    ),
)
SOURCE = Role(
    "source", "source_column", ("source reviewsource kilde kjelde källa", "platform plattform site channel kanal")
)
LABEL = Role("label", "label_column", ("label", "sentiment polarity class etikett merkelapp klasse polaritet"))
REVIEW = Role("review id", "group_column", ("reviewid", "docid"))
