"""Score the senses against SemCor, whose WordNet senses people tagged (Miller and others, 1993).

    python -m bench.sense_quality SEMCOR CORPUS CACHE

SEMCOR is `corpora/semcor` of NLTK's data. Its part `brownv`, which has the verbs tagged, is parsed
into the folder CACHE, and the senses are found in it together with the English CORPUS.
"""

import sys
from pathlib import Path

import polars as pl
from lxml import etree

from verbgraph.corpus.words import count_with_uses
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.senses.scoring import with_baselines
from verbgraph.loaders.corpus.files import find_files
from verbgraph.methods.senses.step import find_senses
from verbgraph.settings import Settings

FEWEST_TAGGED = 20


def read_semcor(folder):
    """Return each sentence's words, and `name, position, verb, gold` for the tagged verbs."""
    sentences, tagged = {}, []
    for path in sorted((folder / "brownv" / "tagfiles").glob("*.xml")):
        for number, sentence in enumerate(etree.parse(path).iter("s")):
            words = sentences[name := f"{path.stem}-{number}"] = []
            for word in sentence:
                if word.get("pos", "").startswith("VB") and word.get("wnsn", "0") != "0":
                    tagged.append((name, len(words), word.get("lemma"), word.get("wnsn")))
                words += (word.text or "").replace("_", " ").split()
    return sentences, pl.DataFrame(tagged, ["name", "position", "verb", "gold"], orient="row")


def parse(sentences, model, out):
    import spacy

    nlp = spacy.load(model, exclude=["ner"])
    docs = (
        spacy.tokens.Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1))
        for words in sentences.values()
        if words
    )
    lines = []
    for name, doc in zip(filter(sentences.get, sentences), nlp.pipe(docs), strict=True):
        lines.append(f"# sent_id = {name}")
        for t in doc:
            head = 0 if t.head == t else t.head.i + 1
            cells = t.i + 1, t.text, t.lemma_, t.pos_, t.tag_, str(t.morph) or "_", head, t.dep_
            lines.append("\t".join(map(str, cells)) + "\t_\t_")
        lines.append("")
    out.write_text("\n".join(lines) + "\n", "utf-8")


def main(semcor, corpus, cache):
    pack, parsed = load_pack("en"), cache / "semcor.conllu"
    sentences, tagged = read_semcor(semcor)
    if not parsed.exists():
        parse(sentences, pack.parser, parsed)
    files = find_files([parsed, corpus], SILENT)
    _, lexicon, uses = count_with_uses("senses", None, files, pack, Settings(), SILENT, None)
    name = pl.col("source").str.extract(r"\((br-.*)\)$")
    found = pl.concat(
        batch.uses.select("verb", pl.col("position").cast(int), name=name, found="number")
        for batch in find_senses(pack, lexicon, uses)[1]
    )
    items = tagged.join(found, ["name", "position", "verb"]).sort("verb", "name", "position")
    print(with_baselines(items.filter(pl.len().over("verb") >= FEWEST_TAGGED)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
