"""What a finding may be about. The place of a word in its clause tells how likely it is to be the subject."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import compress
from operator import attrgetter

from proscons.themes.lexicon import Lexicon, Word

SUBJECT = 1.0  # "The strap broke", "love the strap"
DESCRIBED = 0.9  # "a sturdy strap", "trouble with the strap"
OBJECT = 0.5  # "I replaced the strap"
IMPLIED = 0.55  # "too heavy", for the weight
CIRCUMSTANCE = 0.35  # "fell in the sink"
IMPLIED_BY_VERB = 0.34  # "broke", for the durability
PREDICATE = 0.3  # "it squeaks"
_MODIFIER = 0.85  # "strap buckle", for the strap
_PART = 0.7  # "hovedkamera", for the camera
_ASIDE = 0.5  # "... when the strap is wet"
_MOST_CHARACTERS = 1000
# In words. A longer clause tells a story, and its verbs are not its point.
_SHORT_CLAUSE = 7

# Each pattern ends in an ambiguous word, and gives it a class. The tags are those of `lexicon`, after an opening comma.
_SETTLING = [
    (re.compile(pattern).sub, partial(lambda tag, found: found[0][:-1] + tag, tag))
    for pattern, tag in (
        (r"s(?:r*[nzjub]|N(?![cv]))", "v"),  # it leaks
        (r"[ck]p?r*[jnu](?![Nnzu])", "a"),  # is light
        (r"d[ae]*(?:b|[va](?=[cv])|e(?=c))", "N"),  # the handle
        (r",t?[ae]*(?:b(?=[cvz])|[vae](?=c))", "N"),  # Print is faint
        (r"[,dpo][aej]+b(?!d)", "N"),  # Sturdy stand
        (r",r*[nz](?=[dqtser]|a(?!N))(?!r*c)", "v"),  # sounds great
        (r"[Nnzut]z(?!r*[cvb])", "v"),  # the app crashes
        (r"j(?=[Nnzu])", "a"),  # a plastic lid
    )
]
_DEFAULTS = str.maketrans("nzjubq", "NNNNvd")
_TAG, _SUBJECT, _IMPLIES = map(attrgetter, ("tag", "subject", "implied"))
_CLAUSE = re.compile(r"w?[^,w]+")
_NOUNS = re.compile(r"N+")
_PREDICATE_FOLLOWS = re.compile(r"(?:[po][dtae]*N+)?r*(?:[cv]|sr*[vc]|[ae]r*$)")
_CAPITALISED = re.compile(r" (?<=[a-zæøå,] )([A-ZÆØÅ][a-zæøå][\w-]*)")
_BARE = re.compile(r"[rd]*N+r*")


@dataclass(slots=True, eq=False)
class Mention:
    subject: str
    weight: float
    # The word and the whole phrase as a theme's name. Empty where the subject is only implied.
    name: str = ""
    phrase: str = ""
    # "This kettle"
    is_pointed_at: bool = False
    is_noun: bool = False
    is_capitalised: bool = False
    # The subject of its phrase's last noun: "headset" for "gaming".
    head: str = ""


Clauses = tuple[tuple[Mention, ...], ...]
# A million mentions are a few thousand distinct ones.
_mention = lru_cache(1 << 16)(Mention)


def clause_mentions(text: str, lexicon: Lexicon) -> Clauses:
    """The mentions in each clause or listed item that has any."""
    # Some of the patterns take quadratic time, and a sentence this long has named its subject by then.
    text = text[:_MOST_CHARACTERS]
    words = lexicon.words(text)
    tags = "," + "".join(map(_TAG, words))
    for replace, settled in _SETTLING:
        tags = replace(settled, tags)
    tags = tags[1:].translate(_DEFAULTS)
    capitalised = " ".join(_CAPITALISED.findall(text)).lower().split()
    clauses = []
    weight = DESCRIBED
    for match in _CLAUSE.finditer(tags):
        clause, own = match[0], words[match.start() : match.end()]
        scale = _ASIDE if clause[0] == "w" else 1.0
        mentions = []
        for run in _NOUNS.finditer(clause):
            start, end = run.span()
            if not (named := list(filter(_SUBJECT, own[start:end]))):
                continue
            # The later items of a list have the part that the first has.
            if not _BARE.fullmatch(clause):
                weight = scale * _role(clause, own, start, end)
            is_pointed_at = clause[:start].rstrip("aer").endswith("t")
            mentions += _noun_mentions(own[start:end], named, weight, is_pointed_at, capitalised)
        for at in compress(range(len(own)), map(_IMPLIES, own)):
            tag, word = clause[at], own[at]
            if tag == "N" and word.subject:
                continue
            if word.subject in lexicon.usual_names:
                mentions.append(_mention(word.subject, scale * IMPLIED, is_noun=True))
            elif word.implied in lexicon.usual_names:
                mentions.append(_mention(word.implied, scale * (IMPLIED_BY_VERB if tag == "v" else IMPLIED)))
            elif tag in "va" and len(own) <= _SHORT_CLAUSE:
                mentions.append(_mention(word.implied, scale * PREDICATE, word.form, word.form))
        if mentions:
            clauses.append(tuple(mentions))
    return tuple(clauses)


def _role(clause: str, words: list[Word], start: int, end: int) -> float:
    lead = clause[:start].rstrip("dtaer")
    is_judged = "e" in clause[len(lead) : start]
    if lead.endswith(("p", "o")):
        governor = words[len(lead) - 2] if len(lead) > 1 else None
        opens = lead.endswith("o") and lead.count("o") + lead.count("p") == 1
        if (
            opens
            and governor
            and (lead[-2] == "e" or (lead[-2] == "N" and (governor.is_attribute or not governor.subject)))
        ):
            return DESCRIBED
        return OBJECT if is_judged else CIRCUMSTANCE
    if lead.endswith("l") or _PREDICATE_FOLLOWS.match(clause, end):
        return SUBJECT
    return DESCRIBED if is_judged or not lead or clause[start - 1] == "a" else OBJECT


def _noun_mentions(
    nouns: list[Word], named: list[Word], weight: float, is_pointed_at: bool, capitalised: list[str]
) -> list[Mention]:
    """Of nouns in a row, those in `named` have a subject."""
    if len(named) > 1 and named[-1].is_attribute:
        named.pop()
    head, last, ending = named[-1], nouns[-1], nouns[-2:]
    phrase = f"{nouns[-2].form} {last.form}" if len(nouns) > 1 else last.name
    mentions = []
    for word in named:
        own = weight if word is head else weight * _MODIFIER
        whole = phrase if word in ending else word.name
        pointed, capital = is_pointed_at and word is last, word.form in capitalised
        mentions.append(_mention(word.subject, own, word.name, whole, pointed, True, capital, head.subject))
        for part in word.parts:
            mentions.append(_mention(part, own * _PART, is_noun=True))
    return mentions
