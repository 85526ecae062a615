"""Train the packs' relation models from `labels/`.

    uv run python scripts/relation_models.py CORPORA

CORPORA has a folder for each pack (hr, de, en). docs/relation-model.md describes the models.
"""

import sys
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from kg.lang import languages, load_pack
from kg.relations.learned.analogy import Knowledge
from kg.relations.learned.labels import completed, overruled
from kg.relations.learned.model import MODEL_FILE, Model, pack_vectors, write_model
from kg.relations.learned.training import examples, trained
from kg.relations.splits import reserved
from loaders.gold import read_gold
from verbgraph.relation_training import read_corpus, usage_in

LABELS = Path(__file__).parent.parent / "labels"


def knowledge(pack):
    named, judged = (
        completed(read_gold(LABELS / f"{pack.code}-{kind}.tsv").rows.with_columns(judged=flag))
        for kind, flag in (("named", False), ("judged", True))
    )
    return Knowledge(overruled(named, judged).filter(~reserved()), pack_vectors(pack))


def non_verbs(pack):
    return (LABELS / f"{pack.code}-non-verbs.txt").read_text("utf-8").splitlines()


def usage(corpora, pack, own):
    counts, lexicon = read_corpus(corpora / pack.code, pack)
    verbs = pl.concat([own.labels["verb1"], own.labels["verb2"]])
    return usage_in(counts, lexicon.widened(verbs, non_verbs(pack)), pack)


def others(known, code):
    return [own for other, own in known.items() if other != code]


def main(corpora):
    packs = {code: load_pack(code) for code in languages()}
    known = {code: knowledge(pack) for code, pack in packs.items()}
    rows = {
        code: examples(usage(corpora, pack, known[code]), known[code], others(known, code))
        for code, pack in packs.items()
    }
    for (code, pack), network in zip(packs.items(), trained(list(rows.values())), strict=True):
        model = Model(code, rows[code].names, network, known[code].labels, non_verbs(pack))
        write_model(pack.folder / MODEL_FILE, model)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
