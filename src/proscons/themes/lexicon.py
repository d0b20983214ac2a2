"""What the themes know of a word: its class, its dictionary form, and the subject that it can name."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, pairwise
from operator import attrgetter

from proscons.text.language import Language, detect_language
from proscons.text.lemmas import lemma
from proscons.text.memo import Memo
from proscons.text.tokens import chunks
from proscons.text.words import chunk_words

# One letter for each class, so that patterns of words are regular expressions. More are given by `Lexicon`:
# "u" is an unknown word, "z" an "n" that ends like a verb in the present, and "b" a verb that could be a noun.
_TAGS = {
    "noun": "N", "noun_or_verb": "n", "noun_or_adjective": "j", "verb": "v", "adjective": "a", "verdict": "e",
    "other": "r", "article": "d", "quantifier": "q", "this": "t", "copula": "c", "subject": "s",
    "subject_and_copula": "k", "preposition": "p", "of": "o", "conjunction": ",", "subordinator": "w", "liking": "l",
}  # fmt: skip
NOUN_TAGS = ("N", "n", "j")
# So many of the most frequent verbs and adjectives are too general to name a theme.
_COMMON = {"verb": 450, "adjective": 220, "verdict": 200}
_NORWEGIAN_ENDINGS = ("ene", "ane", "en", "et", "er", "ar", "a")
_LONGEST_WORD = 40
_CACHED = 1 << 17
_FORM = attrgetter("form")


@dataclass(slots=True, eq=False)
class Word:
    form: str
    tag: str
    # What a theme is called after this noun.
    name: str = ""
    # The subject that it names as a noun, and the one that it implies as another class of word. Empty if none.
    subject: str = ""
    implied: str = ""
    is_attribute: bool = False
    # The subjects of a compound's two parts.
    parts: tuple[str, ...] = ()


def _read(name: str) -> str:
    return (files("proscons.themes") / "words" / name).read_text(encoding="utf-8")


class Lexicon:
    """English. The lists are in the folder `words`."""

    _code, _present = "en", "s"

    def __init__(self, language: Language, synonyms: bool = True) -> None:
        self.language = language
        lists = tomllib.loads(_read(f"{self._code}.toml"))
        self._vague, self._attributes, self._empty, self.features, products, either = (
            set(lists[name].split())
            for name in ("vague", "attributes", "empty", "features", "products", "products_or_parts")
        )
        self.tags: dict[str, str] = {}
        for section in _read(f"{self._code}-classes.txt").split("[")[1:]:
            name, *words = section.replace("]", "").split()
            self.tags |= dict.fromkeys(words, _TAGS[name])
            self._empty.update(words[: _COMMON.get(name, 0)])
        self.usual_names: dict[str, str] = {}
        self._synonyms: dict[str, str] = {}
        self._implying: dict[str, str] = {}
        for subject, entry in tomllib.loads(_read("synonyms.toml")).items() if synonyms else ():
            nouns, _, others = entry[self._code].partition("|")
            self.usual_names[subject] = nouns.split()[0].replace("_", " ")
            self._synonyms |= dict.fromkeys(nouns.split(), subject)
            self._implying |= dict.fromkeys(others.split(), subject)
        self.products, self.products_or_parts = ({self._synonyms.get(w, w) for w in ws} for ws in (products, either))
        self._listed_nouns = {*self._synonyms, *self.features, *products, *either, *lists["nouns"].split()}
        self.tags |= {word: "n" for word in self._listed_nouns if not self._is_noun(word)}
        self._grammar = {word: _TAGS[name] for name, words in lists["grammar"].items() for word in words.split()}
        self.tags |= self._grammar
        phrases = [key for key in (*self._synonyms, *self._implying, *self._vague) if "_" in key]
        self._phrases = {tuple(key.split("_")): self._phrase(key) for key in phrases}
        self._word = Memo(self._look_up, _CACHED).__getitem__
        self._chunk = Memo(self._chunk_words, _CACHED).__getitem__

    def words(self, text: str) -> list[Word]:
        """The text's words, with each known phrase as one."""
        words = list(chain.from_iterable(map(self._chunk, chunks(text))))
        if self._phrases.keys().isdisjoint(pairwise(map(_FORM, words))):
            return words
        joined = words[:1]
        for word in words[1:]:
            if phrase := self._phrases.get((joined[-1].form, word.form)):
                joined[-1] = phrase
            else:
                joined.append(word)
        return joined

    def stem(self, subject: str) -> str:
        """What the spellings of one subject share."""
        return subject.replace("-", "")

    def _chunk_words(self, chunk: str) -> tuple[Word, ...]:
        return tuple(map(self._word, chunk_words(chunk)))

    def _phrase(self, key: str) -> Word:
        form = key.replace("_", " ")
        if key in self._synonyms:
            return Word(form, "N", form, self._synonyms[key], self._synonyms[key])
        return Word(form, "v" if self.tags.get(form.split()[0]) == "v" else "a", implied=self._implying.get(key, ""))

    def _look_up(self, form: str) -> Word:
        if form in self._grammar:
            return Word(form, self._grammar[form])
        if not form[0].isalpha() or not 1 < len(form) <= _LONGEST_WORD:
            return Word(form, "q" if form[0].isdigit() else "r")
        if form.endswith("'s"):
            return self._word(form[:-2])
        tag = self.tags.get(form) or self._guess_tag(form)
        base = lemma(form, self.language)
        # The table takes many a complaint for a plain verdict, as "rusted".
        if tag == "e" and form.endswith("ed") and form not in self._empty and self.tags.get(base) in ("v", "n", "N"):
            tag = "v"
        noun = self._noun(form) if tag in "Nnju" or self._may_be_noun(form, base, tag) else form
        tables = (self._synonyms, self._implying)
        known = next((table[key] for key in (form, noun, base) for table in tables if key in table), "")
        is_vague = form in self._vague or noun in self._vague
        is_specific = tag in "vaNnju" and not (is_vague or base in self._vague or {form, base} & self._empty)
        # "Handle" is a common verb and a good subject. "Best" and "included" are no subjects, wherever they stand.
        is_vague = is_vague or (tag in "vae" and form in self._empty and not self._may_be_noun(form, base, tag))
        word = Word(
            form,
            "b" if self._may_be_noun(form, base, tag) else "z" if tag == "n" and form.endswith(self._present) else tag,
            self._name(form, noun),
            implied=known or (base if is_specific else ""),
            is_attribute=noun in self._attributes,
        )
        if is_vague or form in self._implying or noun in self._implying:
            return word
        if subject := self._synonyms.get(form) or self._synonyms.get(base if tag == "v" else noun):
            word.subject = subject
        else:
            word.subject, word.parts = self._subjects(noun)
        return word

    def _is_noun(self, word: str) -> bool:
        return self.tags.get(word) in NOUN_TAGS

    def _may_be_noun(self, form: str, base: str, tag: str) -> bool:
        return tag == "v" and form in (base, f"{base}s", f"{base}es")

    def _guess_tag(self, form: str) -> str:
        if form.endswith(("'ve", "'re", "'ll", "'d", "n't")):
            return "s"
        last = self.tags.get(form.rpartition("-")[2], "u")
        return "v" if form.endswith("ed") else "r" if form.endswith("ly") else last if last in "Nnvaeu" else "a"

    def _noun(self, form: str) -> str:
        """The singular. The dictionary alone would take "setting" for a form of "set"."""
        if form in self._listed_nouns or not form.endswith("s"):
            return form
        singular = form if form.endswith("ings") else lemma(form, self.language)
        is_new_plural = singular == form and (form.endswith("ings") or form not in self.tags)
        return form[:-1] if is_new_plural and not form.endswith(("ss", "us", "is")) else singular

    def _name(self, form: str, noun: str) -> str:
        return form

    def _subjects(self, noun: str) -> tuple[str, tuple[str, ...]]:
        """The subject of "peeling" is that of "it peels", but "building" is not about a build."""
        base = lemma(noun, self.language) if noun.endswith("ing") else noun
        return noun if base in self._empty or base in self._vague or base in self.usual_names else base, ()


class NorwegianLexicon(Lexicon):
    """Nouns have definite forms, and compounds are one word."""

    _code, _present = "no", "r"

    def stem(self, subject: str) -> str:
        stem = super().stem(subject)
        # Two nouns that the lists both know are two words.
        is_distinct = subject in self.usual_names or (self._is_noun(stem) and self._is_noun(stem[:-1]))
        return stem[:-1] if len(stem) > 3 and stem.endswith(("a", "e")) and not is_distinct else stem

    def _splits(self, word: str) -> list[tuple[str, str]]:
        return [(word[:at], word[at:]) for at in range(2, len(word) - 2) if word[at:] in self.tags]

    def _may_be_noun(self, form: str, base: str, tag: str) -> bool:
        is_definite = tag in "va" and form.endswith(("ene", "en", "et")) and form not in self._empty
        return is_definite or (tag == "v" and self._has_definite_form(form))

    def _has_definite_form(self, word: str) -> bool:
        stem = word.removesuffix("e")
        return self._is_noun(f"{stem}en") or self._is_noun(f"{stem}et")

    def _guess_tag(self, form: str) -> str:
        tags = (self.tags[last] for _, last in self._splits(form) if len(last) > 3)
        return next((tag for tag in tags if tag in "Nnjvae"), "u")

    def _noun(self, form: str) -> str:
        """The singular indefinite. The dictionary alone would take "vekt" and "lokket" for forms of verbs."""
        if form in self._listed_nouns:
            return form
        stems = [form.removesuffix(end) + e for end in _NORWEGIAN_ENDINGS if form.endswith(end) for e in ("", "e")]
        stems = [stem[:-1] if stem.endswith("mm") else stem for stem in stems if len(stem) > 2]
        base = lemma(form, self.language)
        if listed := [stem for stem in (base, *stems) if stem in self._listed_nouns and len(stem) <= len(form)]:
            return listed[0]
        # "Lader" and "pizza" only look inflected: they have definite forms of their own.
        if not form.endswith(("ene", "ane", "ere")) and self._has_definite_form(form):
            return form
        if form.endswith(("eren", "ere", "erne")) and (doer := form[: form.rindex("er") + 2]) in self.tags:
            return doer
        if base != form and len(base) <= len(form) and self._is_noun(base) and not form.endswith("et"):
            return base
        if known := list(filter(self._is_noun, stems)):
            return known[0]
        if len(base) < len(form):
            return base
        for first, last in self._splits(form):
            if len(last) > 3 and len(first) > 2 and self._is_noun(last):
                return first + self._noun(last)
        return stems[0] if stems and form not in self.tags and not form.endswith(("a", "er", "ar")) else form

    def _name(self, form: str, noun: str) -> str:
        return noun

    def _subjects(self, noun: str) -> tuple[str, tuple[str, ...]]:
        """The subject of "batteritid" is the battery. That of "kameraapp" is itself, or else one of its parts."""
        for first, last in self._splits(noun):
            stems = [first.rstrip("-"), first.removesuffix("s"), first.removesuffix("e")]
            stems = [stem for stem in stems if stem in self._listed_nouns] or [s for s in stems if len(s) > 2]
            if (stem := next((s for s in stems if self._is_noun(s) or s in self._implying), None)) and self._is_noun(
                last
            ):
                modifier, head = self._word(stem).subject or self._implying.get(stem, ""), self._word(last).subject
                if last in self._attributes:
                    return head if modifier in self.products else modifier or head, ()
                return head if head in self.products else noun, tuple(filter(None, (head, modifier)))
        return noun, ()


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(language) if language == "en" else NorwegianLexicon(language)


def lexicon_for(text: str) -> Lexicon:
    """The lexicon that knows more of the text's words. That settles even a review of two words."""
    english, norwegian = lexicon("en"), lexicon("nb")
    words = {chunk.strip(".,!?") for chunk in chunks(text[:200])}
    lead = len(english.tags.keys() & words) - len(norwegian.tags.keys() & words)
    return english if lead > 0 or (lead == 0 and detect_language(text) == "en") else norwegian
