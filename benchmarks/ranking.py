"""The ranking study on the public collections.

python benchmarks/ranking.py DATA                          the bundled model's sets
python benchmarks/ranking.py DATA --cnn DIR --lstm DIR     Haaf's sets, which do not depend on the bundled model
python benchmarks/ranking.py DATA --ranker lambdamart --sets 1-7 1-9
"""

import argparse
import tempfile
from pathlib import Path

from proscons.api.indexing import index as make_index
from proscons.api.ranking import RankRequest, rank
from proscons.api.sources import SourceNames
from proscons.ranking.comparisons import nearest_baseline
from proscons.ranking.measures import MAP, NDCG
from proscons.ranking.sets import SETS
from proscons.ranking.study import StudySettings

COLLECTIONS = ("argquality20", "cqa-ql-2016", "subjqa-electronics", "vaswani")
OURS = ("1-7", "1-7+bundled", "1-7+coverage", "1-7+query", "1-7+meaning")
HERS = tuple(name for name in SETS if "+" not in name)


def study(folder, scratch, sources, settings, sets):
    judged = (folder / "query-text.trec", folder / "qrels") if folder.name == "vaswani" else (folder, folder)
    index = scratch / f"{folder.name}.index"
    if not index.exists():
        make_index([folder], index, language="en")
    return rank(RankRequest(index, *judged, scratch / folder.name, sources, settings, sets))


def cell(results, system):
    """Both means. * marks a raw p under 0.05 and ** a corrected one, against the simpler system."""
    baseline = nearest_baseline(system, results.means)
    tests = {t.measure: t for t in results.comparisons if (t.system, t.baseline) == (system, baseline)}
    stars = {measure: (test.p < 0.05) + (test.holm_p < 0.05) for measure, test in tests.items()}
    return " / ".join(f"{results.means[system][key]:.4f}" + "\\*" * stars.get(key, 0) for key in (MAP, NDCG))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cnn")
    parser.add_argument("--lstm")
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--ranker", default="ranksvm")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--collections", nargs="+", default=COLLECTIONS)
    parser.add_argument("--keep", type=Path, help="a folder for the indexes and reports; else they are deleted")
    arguments = parser.parse_args()
    sources = SourceNames(arguments.data / "en/opinion_lexicon", arguments.cnn, arguments.lstm)
    sets = arguments.sets or (HERS if arguments.cnn or arguments.lstm else OURS)
    settings = StudySettings(arguments.ranker, seed=arguments.seed)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.keep or Path(temporary)
        scratch.mkdir(exist_ok=True)
        found = [
            study(arguments.data / "ir" / name, scratch, sources, settings, sets) for name in arguments.collections
        ]
    print(f"| MAP / NDCG@20 | {' | '.join(arguments.collections)} |\n|---{'|---' * len(found)}|")
    for system in found[0].means:
        print(f"| `{system}` | {' | '.join(cell(results, system) for results in found)} |")
