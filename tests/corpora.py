"""Small corpora and candidate tables for tests."""

import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest

import verbgraph
from kg.about import About
from kg.lang import load_pack
from kg.progress import SILENT
from kg.relations.counts import count
from kg.release import Release
from loaders.conllu import parse_shard
from loaders.corpus import find_files
from loaders.shards import cut_shards
from verbgraph.publishing import publish

PACK = load_pack("hr")
DEMO = Path(str(files("verbgraph") / "data" / "demo.conllu"))
DEMO_TEXT = DEMO.read_text("utf-8")
ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is absent")


def sentence(words):
    """Write CoNLL-U. `form/lemma` is a verb, and `noun:label` depends on the first verb."""
    words = words.split()
    root = next((n for n, word in enumerate(words, 1) if "/" in word), 1)
    lines = []
    for number, word in enumerate(words, 1):
        form, lemma, tag, label = word, word, "X", "dep"
        if "/" in word:
            (form, lemma), tag = word.split("/"), "VERB"
        elif ":" in word:
            form, label = word.split(":", 1)
            lemma, tag = form, "NOUN"
        head, label = (0, "root") if number == root else (root, label)
        lines.append(f"{number}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
    return "".join(lines) + "\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


ODD_LEMMAS = [
    *(
        "#a",
        "b c",
        "d\N{NO-BREAK SPACE}e",
        "100%25",
        '"f"',
        "g'h",
        "{i}",
        "=SUM(A1)",
        "'=j",
        "-k",
        "l,m;n",
    ),
    *("читати", "読む", "..", "o/p", "q\\u0041", "<r>&", "s\tt", "u\nv", "$lemma", "😀", "NA"),
]


def parse(text, pack=PACK):
    with tempfile.TemporaryDirectory() as folder:
        (shard,) = cut_shards(find_files([write(Path(folder, "a.conllu"), text)], SILENT))
    return parse_shard(shard, pack)


def hits(sentences, pack=PACK):
    """Return {(verb1, pattern, verb2): count}."""
    counted = count(parse("".join(map(sentence, sentences)), pack).table, pack)
    return {(a, pack.patterns[p].text, b): n for a, p, b, n in counted.hits.iter_rows()}


def publish_candidates(name, rows):
    """Refine and publish `(verb1, relation, verb2, confidence)` rows, as a build does."""
    columns = ["source", "relation", "target", "frequency"]
    candidates = pl.DataFrame(rows, columns, orient="row").with_columns(
        confidence=pl.col("frequency").cast(float),
        pmi=1.5,
        lmi=pl.col("frequency") * 1.5,
        dirt=0.5,
        patterns=pl.concat_list("relation"),
        pattern_counts=pl.concat_list("frequency"),
        evidence=pl.concat_list(pl.format("{} {}", "source", "target")),
        evidence_sources=["a.conllu:1"],
        evidence_patterns=pl.concat_list("relation"),
    )
    lemmas = pl.concat([candidates["source"], candidates["target"]]).unique()
    verbs = pl.DataFrame({"lemma": lemmas}).with_columns(frequency=9)
    draft = Release.of(About(name, "hr", "paper", 99), {"verb": verbs, "candidate": candidates})
    return publish(draft, SILENT)[0]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def facts(name):
    """Return a resource's relations as a set of `(verb1, relation, verb2)`."""
    return {row[:3] for row in verbgraph.relations(name).iter_rows()}


def forget_everything(graph, home):
    """Empty the graph and the home, as if this were another machine."""
    graph.write("MATCH (n) DETACH DELETE n")
    for folder in ("releases", "curation", "sparql"):
        shutil.rmtree(home / folder, ignore_errors=True)
