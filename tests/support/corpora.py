"""Small corpora and candidate tables for tests."""

import importlib.util
import os
import re
import shutil
import tempfile
from collections import Counter
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import verbgraph
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations.counts import RelationCounter, hits_of, listed_fillers
from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release
from verbgraph.kg.words.lexicon import WordCounter, make_lexicon
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.files import find_files
from verbgraph.loaders.corpus.shards import cut, gather
from verbgraph.loaders.corpus.sources import open_source
from verbgraph.release.publish import publish

PAPER = verbgraph.Settings(method="paper", steps="relations")
AS_PAPER = ("--method", "paper", "--steps", "relations")
PACK = load_pack("hr")
DEMO = Path(str(files("verbgraph") / "data" / "demo.conllu"))
DEMO_TEXT = DEMO.read_text("utf-8")
DEMO_SENTENCES = re.findall(r"# text = (.*)", DEMO_TEXT)
ROOT = Path(__file__).parents[2]
# Corpora and gold data that are not part of the project. docs/architecture.md describes the folder.
SHARED = Path(os.environ.get("VERBGRAPH_TEST_DATA") or ROOT / "no-test-data")
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="VERBGRAPH_TEST_DATA names no folder")


def needs_model(lang):
    name = load_pack(lang).parser
    return pytest.mark.skipif(not importlib.util.find_spec(name), reason=f"{name} is not installed")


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


def parse(text, pack=PACK, name="a.conllu", columns=None, detailed=False):
    with tempfile.TemporaryDirectory() as folder:
        (file,) = find_files([write(Path(folder, name), text)], SILENT)
        source = open_source(file, "utf-8", columns)
        (shard,) = gather(cut(source, source.format))
    return parse_shard(shard, pack, detailed)


def hits(sentences, pack=PACK):
    """Return {(verb1, pattern, verb2): count}."""
    found = RelationCounter(pack).count(parse("".join(map(sentence, sentences)), pack).table)
    rows = found["hits"].select("verb1", "pattern", "verb2").iter_rows()
    return Counter((a, pack.patterns[p].text, b) for a, p, b in rows)


def paper_demo():
    """Build the demo's relations by the paper's method, whose figures can be counted by hand."""
    return verbgraph.build(DEMO, "hr", name="demo", settings=PAPER)


def counted(*paths, pack=PACK, settings=verbgraph.Settings(), more=None, **options):
    job = Job(pack, {"words": WordCounter(), "relations": RelationCounter(pack), **(more or {})})
    return count_corpus(find_files(paths, SILENT), job, settings, SILENT, **options)


def totals(corpus, pack=PACK):
    """Return all that a build takes from its counts."""
    lexicon = make_lexicon(corpus.counts["words"], pack, 1, 1)
    verbs, counts = lexicon.verbs.words, corpus.counts["relations"]
    pairs = verbs.select(verb1="lemma").join(verbs.select(verb2="lemma"), how="cross")
    return {
        "tokens": pl.DataFrame({"tokens": [lexicon.tokens]}),
        "verbs": verbs,
        "nouns": lexicon.nouns.words,
        "fillers": listed_fillers(counts, lexicon),
        **hits_of(pairs, counts, lexicon),
    }


def assert_same_counts(corpus, expected, but=("source",)):
    found = totals(corpus)
    for name, table in totals(expected).items():
        tables = (t.drop(but, strict=False) for t in (found[name], table))
        assert_frame_equal(*tables, check_row_order=False)


def publish_candidates(name, rows, method="paper"):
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
    draft = Release.of(About(name, "hr", method, 99), {"verb": verbs, "candidate": candidates})
    return publish(draft, SILENT)[0]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def facts(name):
    """Return a resource's relations as a set of `(verb1, relation, verb2)`."""
    return {row[:3] for row in verbgraph.relations(name).iter_rows()}


def home_folders(home):
    return [
        home / name
        for name in ("releases", "curation", "working", "sparql", "cache", "concordances")
    ]


def forget_everything(graph, home):
    """Empty the graph and the home, as if this were another machine."""
    graph.write("MATCH (n) DETACH DELETE n")
    for folder in home_folders(home):
        shutil.rmtree(folder, ignore_errors=True)
