"""Box answers that say there is nothing to say: "None", "Ingen så langt", "There is nothing I dislike about it".

Each word becomes the letter of its kind, and two patterns read the letters.
"""

import re
from functools import lru_cache
from itertools import repeat

from proscons.text.labels import CON, PRO

_LONGEST = 400

_WHOLE_ANSWERS = re.compile(
    r"n ?a|no|nope|nah|nei|niks|nix|0|x|zero|null|not (?:really|yet|applicable|sure|much|many)|no (?:comments?|idea)"
    r"|(?:i )?not know(?: yet)?|(?:vet ikke|veit ikkje)(?: ennå| enda| enno)?|ik[kj]+e (?:aktuelt|relevant|ennå|enda)"
    r"|ingen (?:kommentar|anelse)"
)
_KINDS = {
    "Z": "none nothing nil nada ingen ingenting intet inkje",
    "N": "no not never zero ikke ikkje aldri null",
    "A": "any anything noe noen noko nokon",
    # May stand between a denial and what it denies: "nothing that I can really complain about".
    "g": """i we that which can could would have has had there is are was were be been to of a as really real actually
        honestly particularly particular specific specifically major significant serious big obvious notable noticeable
        much so far yet at all think say see seen find found noticed encounter encountered experienced run ran into come
        came across consider discovered personally absolutely truly even
        jeg eg vi som kan kunne har er var å egentlig eigentleg spesielt spesielle særlig særlige store vesentlige
        nevneverdig nevneverdige direkte så langt hittil funnet funne finne finner oppdaget opplevd merket hatt ser se
        si seie kommer kjem komme kommet på""",
    # May fill out a clause that holds nothing but a denial.
    "f": """the this it its my me in on for with about from now right time moment point present mind comes head top off
        hand here imo date speak am honest tell know aware recall remember report mention note noted add list comment
        special whatsoever literally basically almost totally currently still well else other more up stands out worth
        mentioning known apparent observed quite frankly just and or needs purposes product software app game
        det den dette denne til nå ennå enda enno foreløpig førebels om med av hele tatt heile overhodet absolutt
        annet anna andre nevne melde vet veit farten øyeblikket tidspunkt per enn produktet ærlig talt""",
    # What follows these takes the denial back.
    "!": """but except apart aside besides although though however only unless if than maybe perhaps sometimes wish
        men bortsett unntatt utenom bare berre kanskje hvis dersom""",
}
# What a box is for. "P": plural nouns and verbs. "S": singular nouns, unlike in "no issue tracker". "J": adjectives.
_TOPICS = {
    CON: {
        "P": """cons complaints complains complain negatives downsides drawbacks disadvantages dislike dislikes disliked
            issues problems flaws faults gripes criticize criticise ulemper minuser minusar problemer klager
            klage utsette utsetje innvendinger svakheter""",
        "S": "con complaint downside drawback disadvantage issue problem flaw fault ulempe minus feil",
        "J": "bad negative wrong against negativt galt gale dårlig dårleg",
    },
    PRO: {
        "P": "pros positives advantages upsides fordeler fordelar plusser",
        "S": "pro advantage upside fordel pluss",
        "J": "good positive liked positivt bra godt liker likte",
    },
}
_LETTERS = {
    side: {word: letter for letter, words in (_KINDS | topics).items() for word in words.split()} | {",": ","}
    for side, topics in _TOPICS.items()
}

# In order: each of these makes several wordings one.
_REWORDINGS = [
    (re.compile(pattern), wording)
    for pattern, wording in (
        (r"\b(?:do|did|ca|could|have|is|are)n['’`´]?t\b|\b(?:can ?|do |did )not\b|\bhard(?= to think)", "not"),
        (r"['’`´](?:s|ve|m|d|re)\b|(?<=\bthere)s\b", ""),
        (r"\bnot (?:\w+ly |to )?like\b|\bliked? (?:the )?least\b|\bik[kj]+e lik[eat]\w*", "dislike"),
        (r"\b(?:i|to) like\b", "liked"),
    )
]
_WORD_OR_PAUSE = re.compile(r"[^\W_]+|[,;:.!?(…]|\s[-–—]")
_LEAD_IN = "(?:[gf,]*,)?"
_ONLY_DENIAL = re.compile(rf"{_LEAD_IN}[gf]*(?:Z|N[gf]*[APS])[gfZNAPSJ]*(?:,|$)")
_NOTHING = "(?:Z|N[gf]{0,6}A)"
_DENIAL_OF_TOPIC = re.compile(rf"{_LEAD_IN}[^,]*?(?:{_NOTHING}g{{0,6}}J|(?:{_NOTHING}|N)g{{0,6}}(?:P|S(?!x)))")


def _words(text: str) -> list[str]:
    plain = text.lower()
    for pattern, wording in _REWORDINGS:
        plain = pattern.sub(wording, plain)
    return [word if word.isalnum() else "," for word in _WORD_OR_PAUSE.findall(plain)]


# A line with no comma is asked about twice: as a line, and as a keyphrase.
@lru_cache(1024)
def is_no_answer(text: str, side: str = CON) -> bool:
    """Whether a sentence in that side's box only denies that there is anything to list.

    "No problems" is no answer among the cons, but a pro among the pros.
    """
    if len(text) > _LONGEST:
        return False
    words = _words(text)
    answer = " ".join(filter(str.isalnum, words))
    if not answer or _WHOLE_ANSWERS.fullmatch(answer):
        return True
    letters = "".join(map(_LETTERS[side].get, words, repeat("x")))
    return "!" not in letters and bool(_ONLY_DENIAL.match(letters) or _DENIAL_OF_TOPIC.match(letters))
