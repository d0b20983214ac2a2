"""The job behind `proscons search`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from proscons.errors import InputError
from proscons.ranking.index import Index
from proscons.ranking.opinions import subject_of
from proscons.ranking.search import Hit, search, search_opinions, search_ranked

if TYPE_CHECKING:
    from proscons.api.sources import SourceNames

logger = logging.getLogger(__name__)


def _open(folder: Path, query: str) -> Index:
    if not query.strip():
        raise InputError("the query is empty; give the words to look for")
    index = Index(folder)
    if not index.analyser.terms(query):
        logger.info("the query has only stop words and marks, which are not indexed")
    return index


def by_bm25(folder: Path, query: str, top: int) -> list[Hit]:
    return search(_open(folder, query), query, top)


def by_opinion(folder: Path, query: str, top: int, sign: str, model: str | None, trust_remote_code: bool) -> list[Hit]:
    from proscons.models.loading import open_classifier

    index = _open(folder, query)
    if index.analyser.terms(query) and not index.analyser.terms(subject_of(query)):
        logger.info("the query names no subject, so its own words are searched; `proscons summarize` finds all themes")
    return search_opinions(index, query, top, open_classifier(model, trust_remote_code), sign)


def by_ranker(folder: Path, query: str, top: int, path: Path, names: "SourceNames") -> list[Hit]:
    from proscons.ranking.rankers import read_ranker
    from proscons.ranking.sets import inputs_of

    index, ranker = _open(folder, query), read_ranker(path)
    sources = names.open(inputs_of(ranker.features), f"{path}: this ranker")
    for name, model in sources.models.items():
        if ranker.digests.get(name) != model.digest:
            logger.warning("%s: it was trained with another %s model, so it may rank worse", path, name)
    return search_ranked(index, query, top, ranker, sources)
