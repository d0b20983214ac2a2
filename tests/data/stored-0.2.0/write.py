"""Writes this folder's fixtures and their answers. Run it only with proscons 0.2.0."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import proscons

HERE = Path(__file__).parent.resolve()
WORDS = {"pro": ["solid", "flott"], "con": ["flimsy", "dårlig"], "neutral": ["blue", "blå"]}
THINGS = ["lamp", "kettle", "Wi-Fi", "høyttalerne", "1080p screen", "batteries", "university charger", "e-post"]
SENTENCES = [
    "The lamp is solid.",
    "Wi-Fi isn`t 1080p, and it doesn’t work!!",
    "Høyttalerne er IKKE dårlige :) <b>blåbærsyltetøy</b> 😍",
    "The kettle's lid is flimsy&nbsp;- 3.5/5, see https://example.org/a_b",
    "sooooo flott",
    "",
]
SMALL = "vector_size=8:epochs=12:learning_rate=0.03:optimizer=adam:batch_size=16:patience=false"
RECIPES = {
    "context": f"scratch:{SMALL}:subword_buckets=100:width=8:scope_size=2:recurrent_size=4",
    "stack": f"scratch:{SMALL}:subword_buckets=100:encoder=stack:width=7:channels=[8,8]:scope_size=2",
    "cbow": f"cbow:{SMALL}:hidden=[8]:language=nb",
    "lstm": f"lstm-peephole:{SMALL}",
    "cascade": f'hierarchical:stages=["bow","cnn-random"]:{SMALL}:hidden=[8]:maps=4:language=en',
    "majority": "majority",
    "stratified": "stratified",
    "lexicon": "lexicon:lexicon=words",
    "transformer": "transformer:pretrained=encoder:frozen_layers=0:learning_rate=0.01:epochs=12",
}
SEARCHES = [
    ["index-en", "universities' batteries"],
    ["index-en", "Wi-Fi isn't 1080p"],
    ["index-nb", "høyttaler blå e-post"],
    ["index-en", "solid lamp", "--ranker", "ranksvm.json"],
    ["index-en", "solid lamp", "--ranker", "lambdamart.json"],
]


def run(*arguments, folder):
    command = [sys.executable, "-m", "proscons", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def write_inputs(folder):
    from transformers import BertConfig, BertModel, BertTokenizer

    rows = [
        {"text": f"{opening} {thing} is {word}.", "label": label, "thing": thing}
        for label, words in WORDS.items()
        for word in words
        for thing in THINGS
        for opening in ("The", "Well, I don't know, but this")
    ]
    (folder / "data.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    boxes = {
        "text": "It has a solid lid. The Wi-Fi is flimsy.",
        "pros": "Lamps solid",
        "cons": "Lid flimsy; Wi-Fi 1080p",
    }
    (folder / "boxes.jsonl").write_text(json.dumps(boxes))
    (folder / "queries.tsv").write_text("".join(f"{at}\t{thing} is solid\n" for at, thing in enumerate(THINGS)))
    relevant = [(THINGS.index(row["thing"]), at) for at, row in enumerate(rows, 1) if row["label"] == "pro"]
    (folder / "qrels.tsv").write_text("".join(f"{query}\t{document}\t1\n" for query, document in relevant))
    (folder / "words").mkdir()
    (folder / "words/positive.txt").write_text("solid\nflott\n")
    (folder / "words/negative.txt").write_text("flimsy\ndårlig\n")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "solid", "flott", "flimsy", "blue", "lamp"]
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(tokens), max_position_embeddings=256, **sizes)).save_pretrained(
        folder / "encoder"
    )


with tempfile.TemporaryDirectory() as name:
    inputs = Path(name)
    write_inputs(inputs)
    for model, recipe in RECIPES.items():
        run("train", "data.jsonl", "--recipe", recipe, "-o", HERE / model, folder=inputs)
    run("label", "boxes.jsonl", "--save-phrases", HERE / "dictionary.json", folder=inputs)
    for language in ("en", "nb"):
        run("index", "data.jsonl", "--language", language, "-o", HERE / f"index-{language}", folder=inputs)
    for ranker in ("ranksvm", "lambdamart"):
        judged = ["--queries", "queries.tsv", "--qrels", "qrels.tsv", "--sets", "1-7", "--ranker", ranker]
        run("rank", HERE / "index-en", *judged, "-o", ranker, folder=inputs)
        shutil.copy(inputs / ranker / "rankers/1-7.json", HERE / f"{ranker}.json")

models = {name: proscons.load(HERE / name).classifier for name in (*RECIPES, "dictionary.json")}
answers = {
    "sentences": SENTENCES,
    "models": {name: model.predict_proba(SENTENCES).astype(float).round(5).tolist() for name, model in models.items()},
    "searches": [
        {"arguments": asked, "hits": json.loads(run("search", *asked, "-k", 5, "--format", "json", folder=HERE))}
        for asked in SEARCHES
    ],
}
(HERE / "answers.json").write_text(json.dumps(answers, ensure_ascii=False) + "\n", encoding="utf-8")
