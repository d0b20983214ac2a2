"""`search`: an index's best documents for a query. The rank extra is imported only when it is called."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from proscons.api.arguments import check_choice, check_range
from proscons.errors import InputError, require_extra
from proscons.ranking.results import Hit
from proscons.reports.hits import hit_records, hits_fragment
from proscons.text.labels import CON, PRO

if TYPE_CHECKING:
    from proscons.api.model import Model
    from proscons.api.sources import SourceNames
    from proscons.ranking.index import Index

logger = logging.getLogger(__name__)

_MOST_HITS = 100_000


class Hits(list[Hit]):
    """The best first."""

    def to_records(self) -> list[dict[str, Any]]:
        """One flat row for each hit, as a data frame takes them."""
        return hit_records(self)

    def _repr_html_(self) -> str:
        return hits_fragment(self)


def search(
    index: str | os.PathLike[str],
    query: str,
    *,
    top: int = 10,
    polarity: Literal["pro", "con"] | None = None,
    model: "Model | str | Path | None" = None,
    ranker: str | Path | None = None,
    lexicon: str | Path | None = None,
    cnn: str | None = None,
    lstm: str | None = None,
    trust_remote_code: bool = False,
) -> Hits:
    """Search by relevance; with `polarity`, for opinions about the query; or in the order of a saved `ranker`.

    `model` finds the opinions. `lexicon`, `cnn` and `lstm` are the sources of the ranker's features.
    """
    require_extra("rank")
    from proscons.ranking import search as searches

    check_range("top", top, 1, _MOST_HITS)
    check_choice("polarity", polarity, (None, PRO, CON))
    if polarity and ranker:
        raise InputError("a polarity and a ranker each decide the order", "pass {polarity} or {ranker}, not both")
    if model and not polarity:
        raise InputError("the model would not be used", "{model} goes with {polarity}, so pass that too")
    if (lexicon or cnn or lstm) and not ranker:
        raise InputError("the features would not be used", "{lexicon}, {cnn} and {lstm} go with {ranker}")
    opened = _open(Path(index).expanduser(), query)
    if polarity:
        return Hits(_by_opinion(opened, query, top, polarity, model, trust_remote_code))
    if ranker:
        from proscons.api.sources import SourceNames

        names = SourceNames(Path(lexicon) if lexicon else None, cnn, lstm, trust_remote_code)
        return Hits(_by_ranker(opened, query, top, Path(ranker), names))
    return Hits(searches.search(opened, query, top))


def _open(folder: Path, query: str) -> "Index":
    from proscons.ranking.indexing import open_index

    if not query.strip():
        raise InputError("the query is empty; give the words to look for")
    index = open_index(folder)
    if not index.analyser.terms(query):
        logger.info("the query has only stop words and marks, which are not indexed")
    return index


def _by_opinion(
    index: "Index", query: str, top: int, sign: str, model: "Model | str | Path | None", trust_remote_code: bool
) -> list[Hit]:
    from proscons.api.model import Model, load
    from proscons.ranking.opinion_search import search_opinions
    from proscons.ranking.opinions import subject_of

    if index.analyser.terms(query) and not index.analyser.terms(subject_of(query)):
        logger.info("the query names no subject, so its own words are searched; `proscons summarize` finds all themes")
    if not isinstance(model, Model):
        model = load(model, trust_remote_code=trust_remote_code)
    return search_opinions(index, query, top, model.classifier, sign)


def _by_ranker(index: "Index", query: str, top: int, path: Path, names: "SourceNames") -> list[Hit]:
    from proscons.ranking.rankers import read_ranker
    from proscons.ranking.search import search_ranked
    from proscons.ranking.sets import inputs_of

    ranker = read_ranker(path)
    sources = names.open(inputs_of(ranker.features), f"{path}: this ranker")
    for name, digest in sources.digests.items():
        if ranker.digests.get(name) != digest:
            logger.warning("%s: it was trained with another %s model, so it may rank worse", path, name)
    return search_ranked(index, query, top, ranker, sources)
