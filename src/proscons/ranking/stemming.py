"""Keeping a stored index right when tantivy's stemmers change, which they do with no change of its format.

The rank extra holds tantivy to one minor release, and an index records the release that built it. If another one
opens it, some of its documents are stemmed again. Where that gives other terms, queries would miss them.
"""

import json

from proscons.ranking.index import MANIFEST, TANTIVY, Index

_CHECKED_DOCUMENTS = 2000
STEMMED_OTHERWISE = "the index was built with other stemmers than the installed tantivy has"


def is_stemmed_otherwise(index: Index) -> bool:
    if json.loads((index.folder / MANIFEST).read_bytes()).get("tantivy") == TANTIVY:
        return False
    sample = index.addresses()[:: max(index.documents // _CHECKED_DOCUMENTS, 1)]
    return any(index.analyser.spaced(index.text(address)) != index.stored(address).spaced for address in sample)
