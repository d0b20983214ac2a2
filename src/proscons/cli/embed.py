from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from proscons.cli import groups, options
from proscons.errors import InputError
from proscons.text.languages import Language


def embed(
    *,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="word2vec's format: .bin, .txt or .vec.")],
    inputs: Annotated[list[Path] | None, Argument(metavar="INPUT", help="Files or folders of reviews.")] = None,
    method: Annotated[Literal["fasttext", "word2vec"], Option(help="Both are skip-gram.")] = "fasttext",
    size: Annotated[int, Option(metavar="N", min=1, max=2000, help="Numbers in a vector.")] = 100,
    window: Annotated[int, Option(metavar="N", min=1, help="Words of context on each side.")] = 5,
    epochs: Annotated[int, Option(metavar="N", min=1, help="Passes over the text.")] = 5,
    min_count: Annotated[int, Option(metavar="N", min=1, help="Leave out words that occur less often.")] = 5,
    lemmas: Annotated[Language | None, Option(help="Train on this language's lemmas.")] = None,
    seed: Annotated[
        int | None, Option(metavar="N", min=0, max=2**32 - 1, help="Make the run repeatable, on one thread.")
    ] = None,
    subwords: Annotated[bool, Option("--subwords", help="Write fastText's own .bin, for unseen words.")] = False,
    recipe: Annotated[str | None, Option(metavar="FILE", help="Read this recipe's corpus from the folder.")] = None,
    model: Annotated[str | None, Option(metavar="DIR", help="Export this model's vectors instead.")] = None,
    lines: options.Lines = False,
    table: groups.TableOptions,
) -> None:
    """Train word vectors, or export those that a model has learned."""
    from proscons.api import embedding
    from proscons.training.embedding import Embedding

    if bool(inputs) == (model is not None):
        raise InputError("give either text to train on, or --model with a model whose vectors to export")
    embedding.check_vectors_output(output, inputs or [])
    if model is not None:
        words = embedding.export_vectors(model, output)
    else:
        sentences = embedding.corpus_sentences(inputs or [], table.reading(lines=lines), recipe)
        settings = Embedding(method, size, window, epochs, min_count, lemmas, seed)
        words = embedding.embed(sentences, settings, output, subwords)
    print(f"Wrote {output}: {words:,} words")
