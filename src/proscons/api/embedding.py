"""The jobs behind `proscons embed`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from proscons.errors import InputError, require_extra
from proscons.formats.corpora.vectors import WordVectors, write_fasttext, write_word_vectors
from proscons.formats.streams import atomic_output, check_output
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.models.folder import model_folder, read_manifest
from proscons.models.vocabulary import read_vectors
from proscons.text.sentences import split_sentences
from proscons.training.data.sources import Sources
from proscons.training.embedding import Embedding, train_vectors
from proscons.training.recipe_files import load_recipe


def corpus_sentences(inputs: Sequence[Path], options: ReadOptions, recipe_name: str | None) -> Iterator[str]:
    """The sentences of the reviews, or of the recipe's corpus less those that it holds out."""
    if recipe_name is None:
        texts = (review.text for review in read_reviews(inputs, options) if isinstance(review.text, str))
        return (text[start:end] for text in texts for start, end in split_sentences(text))
    recipe = load_recipe(recipe_name)
    if not recipe.data.corpus:
        raise InputError(f"recipe {recipe.name}: it has no corpus list", "add one, or leave out {recipe}")
    if len(inputs) != 1 or not inputs[0].is_dir():
        raise InputError(f"recipe {recipe.name} names its own data; pass only the folder that holds it")
    sources = Sources(inputs[0], recipe)
    return (example.text for source in recipe.data.corpus for example in sources.train(source))


def check_vectors_output(output: Path, inputs: Sequence[Path]) -> None:
    require_extra("train")
    if output.is_dir() or output.suffix.lower() not in (".bin", ".txt", ".vec"):
        raise InputError(f"{output}: name a file that ends in .bin (binary), or in .txt or .vec (text)")
    check_output(output, inputs)


def embed(sentences: Iterable[str], embedding: Embedding, output: Path, subwords: bool) -> int:
    """Train and write the vectors; the number of words."""
    if subwords and (embedding.method != "fasttext" or output.suffix.lower() != ".bin"):
        raise InputError(
            "only fastText's own format holds subwords", "use {subwords} with {method} fasttext and an output in .bin"
        )
    model = train_vectors(sentences, embedding)
    if not subwords:
        return _write(WordVectors(model.wv.index_to_key, model.wv.vectors), output)
    with atomic_output(output) as partial:
        write_fasttext(partial, model)
    return len(model.wv)


def export_vectors(model: str, output: Path) -> int:
    """Write the vectors that a network has learned; the number of words."""
    folder = model_folder(model)
    if (kind := read_manifest(folder).kind) != "network":
        raise InputError(f'{model}: a model of kind "{kind}" has no word vectors; name a network\'s folder')
    stored = read_vectors(folder)
    words = list(stored.vocabulary.rows)
    return _write(WordVectors(words, stored.vectors(words)), output)


def _write(vectors: WordVectors, output: Path) -> int:
    with atomic_output(output) as partial:
        write_word_vectors(partial, vectors, binary=output.suffix.lower() == ".bin")
    return len(vectors.words)
