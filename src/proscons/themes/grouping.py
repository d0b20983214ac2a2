"""Findings grouped by what they are about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from proscons.text.labels import CON
from proscons.themes.lexicon import NOUN_TAGS, Lexicon
from proscons.themes.mentions import CIRCUMSTANCE, IMPLIED, Clauses, Mention

# A theme is a wording of a larger one if this share of its clauses name that one too.
_ABSORBED_SHARE = 0.75
_STRONG = 0.7
# In letters, of the two parts of a compound.
_SHORTEST_MODIFIER, _SHORTEST_HEAD = 3, 4


@dataclass(slots=True)
class Point:
    """A finding, by its review's position and its offsets there."""

    review: int
    label: str
    start: int
    end: int
    score: float
    clauses: Clauses
    # The names of its themes, once it is summed up.
    themes: tuple[str, ...] = ()


@dataclass(slots=True)
class Member:
    point: Point
    mention: Mention | None
    clause: tuple[Mention, ...] = ()


@dataclass
class Grouping:
    """One side's findings: by subject, and those without one."""

    subjects: defaultdict[str, list[Member]] = field(default_factory=lambda: defaultdict(list))
    general: list[Member] = field(default_factory=list)


def group_points(points: Sequence[Point], reviews: int, lexicons: Sequence[Lexicon]) -> dict[str, Grouping]:
    """By label. Both sides weigh in on what the subjects are, so that one subject is the same theme in both lists."""
    standing = _Standing(points, reviews, lexicons)
    sides: defaultdict[str, Grouping] = defaultdict(Grouping)
    for point in points:
        members = standing.members(point)
        for subject, member in members.items():
            sides[point.label].subjects[subject].append(member)
        if not members:
            sides[point.label].general.append(Member(point, None))
    for side in sides.values():
        _absorb_compounds(side.subjects, lexicons)
        _absorb_wordings(side.subjects)
    return sides


@dataclass(slots=True)
class _Tally:
    """One subject's mentions."""

    uses: int = 0
    cons: int = 0
    strong: int = 0
    pointed_at: int = 0
    capitalised: int = 0
    support: float = 0.0


class _Standing:
    """How well each subject is established in one product's reviews."""

    def __init__(self, points: Sequence[Point], reviews: int, lexicons: Sequence[Lexicon]) -> None:
        mentions = Counter((mention, p.label) for p in points for clause in p.clauses for mention in clause)
        self._subjects = usual = _usual_spellings(mentions, lexicons)
        tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
        for (mention, label), count in mentions.items():
            tally = tallies[usual[mention.subject]]
            tally.uses += count
            tally.cons += count * (label == CON)
            tally.strong += count * (mention.weight >= _STRONG)
            tally.pointed_at += count * mention.is_pointed_at
            tally.capitalised += count * mention.is_capitalised
            tally.support += count * mention.weight
        con_share = sum(point.label == CON for point in points) / max(len(points), 1)
        products = {
            subject
            for lexicon in lexicons
            for subject, tally in tallies.items()
            if _is_product(subject, tally, con_share, lexicon)
        }
        # Past this, support adds little: a frequent word must not take over its neighbours' findings.
        enough = 1 + reviews / 300
        self._scores: dict[Mention, float] = {}
        for mention, _ in mentions:
            tally = tallies[usual[mention.subject]]
            is_passing = mention.is_noun and mention.weight <= CIRCUMSTANCE and tally.strong < max(2, tally.uses / 4)
            is_out = is_passing or usual[mention.subject] in products or usual.get(mention.head) in products
            self._scores[mention] = 0 if is_out else mention.weight * tally.support / (tally.support + enough)

    def members(self, point: Point) -> dict[str, Member]:
        """The finding's best subject, and that of each other clause that clearly has one."""
        score = self._scores.__getitem__
        best = [(mention, clause) for clause in point.clauses if score(mention := max(clause, key=score))]
        if len(best) == 1:
            return {self._subjects[best[0][0].subject]: Member(point, *best[0])}
        top = max((score(mention) for mention, _ in best), default=0)
        members: dict[str, Member] = {}
        has_noun = False
        for mention, clause in best:
            # In "the room was clean and quiet", "quiet" is still about the room.
            if (
                mention.weight >= _STRONG
                or (mention.weight == IMPLIED and not has_noun)
                or (score(mention) == top and not members)
            ):
                members.setdefault(self._subjects[mention.subject], Member(point, mention, clause))
                has_noun = has_noun or mention.weight >= _STRONG
        return members


def _usual_spellings(mentions: Counter[tuple[Mention, str]], lexicons: Sequence[Lexicon]) -> dict[str, str]:
    """Each subject's commonest spelling here. The word lists know no "kick-stand", nor that "dysa" is a "dyse"."""
    uses: Counter[str] = Counter()
    for (mention, _), count in mentions.items():
        uses[mention.subject] += count
    first: dict[str, str] = {}
    return {
        subject: first.setdefault(_lexicon_of(subject, lexicons).stem(subject), subject)
        for subject, _ in uses.most_common()
    }


def _lexicon_of(subject: str, lexicons: Sequence[Lexicon]) -> Lexicon:
    """The first that knows the word. What none knows is taken for Norwegian, if any review is."""
    if len(lexicons) == 1:
        return lexicons[0]
    return max(lexicons, key=lambda lexicon: subject in lexicon.tags or 0.5 * (lexicon.language != "en"))


def _absorb_compounds(subjects: dict[str, list[Member]], lexicons: Sequence[Lexicon]) -> None:
    """A Norwegian "fotpedal" belongs with "pedal", if that is what people mostly say."""
    if all(lexicon.language == "en" for lexicon in lexicons):
        return
    # The subjects of the synonym list go by their English names.
    plain = subjects.keys() - lexicons[0].usual_names.keys()
    for subject in sorted(plain, key=lambda subject: (-len(subject), subject)):
        lexicon = _lexicon_of(subject, lexicons)
        # A word common enough for the lists has a sense of its own: "fingeravtrykk" is no "trykk".
        if lexicon.language == "en" or subject in lexicon.tags:
            continue
        # "Isolering" is no "ring".
        shortest = _SHORTEST_HEAD + 2 * subject.endswith("ing")
        endings = (subject[at:] for at in range(_SHORTEST_MODIFIER, len(subject) - shortest + 1))
        nouns = (end for end in endings if end in plain and lexicon.tags.get(end, "N") in NOUN_TAGS)
        least = max(3, len(subjects[subject]))
        if host := next((end for end in nouns if len(subjects[end]) >= least), None):
            subjects[host] += subjects.pop(subject)


def _is_product(subject: str, tally: _Tally, con_share: float, lexicon: Lexicon) -> bool:
    """Whether the word stands for the thing under review, or a brand. People write "this tuner", seldom "this clip"."""
    # The product gets the reviews' own mix of verdicts. What gets far worse is a complaint, however it is written.
    if tally.uses >= 5 and tally.cons / tally.uses > max(0.85, con_share + 0.25):
        return subject in lexicon.products
    if subject in lexicon.products_or_parts:
        return tally.pointed_at > 0.06 * tally.uses
    if subject in lexicon.usual_names or subject in lexicon.features:
        return False
    is_name = tally.capitalised > 0.35 * tally.uses
    return subject in lexicon.products or is_name or tally.pointed_at > 1 + 0.15 * tally.uses


def _absorb_wordings(subjects: dict[str, list[Member]]) -> None:
    """A finding like "the zipper's teeth split" belongs with the zipper, unless the teeth are also spoken of alone."""
    named = Counter(
        s for members in subjects.values() for member in members for s in {m.subject for m in member.clause}
    )
    for subject in sorted(subjects, key=lambda subject: (named[subject], subject)):
        members = subjects[subject]
        if len(members) == 1:
            continue
        beside = Counter(
            other
            for member in members
            for other in {m.subject for m in member.clause if m.name or m.is_noun}
            if other in subjects and named[other] >= 1.5 * named[subject]
        )
        host = max(beside, key=lambda other: (beside[other], named[other], other), default=None)
        if host and beside[host] >= _ABSORBED_SHARE * len(members):
            subjects[host] += subjects.pop(subject)


def theme_name(subject: str, members: Sequence[Member], lexicon: Lexicon) -> str:
    """What most of the reviewers call it: "battery life" if they do, and else "battery"."""
    mentions = [m.mention for m in members if m.mention and m.mention.subject == subject and m.mention.name]
    if 4 * len(mentions) < len(members) and subject in lexicon.usual_names:
        return lexicon.usual_names[subject]
    if not mentions:
        return subject
    phrase, count = Counter(mention.phrase for mention in mentions).most_common(1)[0]
    if count > 1 and count > 0.6 * len(mentions):
        return phrase
    return Counter(mention.name for mention in mentions).most_common(1)[0][0]
