"""What senses add in the terms of OntoLex: each is a lexical sense of its headword's entry."""

from collections.abc import Iterator

import polars as pl

from verbgraph.exports.rdf.terms import Description, Literal, Local, fixed, node_paths, segments
from verbgraph.kg.schema.senses import MEMBERS_JOINED_BY, SENSE
from verbgraph.kg.schema.types import NodeType
from verbgraph.kg.schema.verbs import VERB


def nodes(kind: NodeType, rows: pl.DataFrame, lang: str) -> Iterator[Description]:
    """Describe a batch of nodes, which has their IRIs in `path`."""
    if kind is not SENSE:
        return
    is_phrase = pl.col("headword") != pl.col("verb")
    rows = rows.with_columns(verb_path=node_paths(VERB, rows["verb"])).with_columns(
        entry=pl.when(is_phrase)
        .then("headword/" + segments(rows["headword"]))
        .otherwise("verb_path")
    )
    own, entry = Local(pl.col("path")), Local(pl.col("entry"))

    # A merged sense adds no headword, so the entries stay the same through any curation.
    is_merger = pl.col("number").str.contains(MEMBERS_JOINED_BY, literal=True)
    phrases = rows.filter(is_phrase, ~is_merger).unique("entry", keep="first", maintain_order=True)
    form, written = Local(pl.col("entry") + "/form"), Literal(pl.col("headword"), lang=lang)
    yield Description(phrases, fixed("lexicon"), [("lime:entry", entry)])
    yield Description(
        phrases, form, [("rdf:type", "ontolex:Form"), ("ontolex:writtenRep", written)]
    )
    yield Description(
        phrases,
        entry,
        [
            ("rdf:type", "ontolex:LexicalEntry"),
            ("rdf:type", "ontolex:MultiwordExpression"),
            ("rdfs:label", written),
            ("lexinfo:partOfSpeech", f"lexinfo:{VERB.part_of_speech}"),
            ("ontolex:canonicalForm", form),
            ("rdfs:seeAlso", Local(pl.col("verb_path"))),
        ],
    )

    shown = rows.filter(pl.col("withdrawn").is_null())
    yield Description(shown, entry, [("ontolex:sense", own)])
    yield Description(
        shown,
        own,
        [
            ("rdf:type", "ontolex:LexicalSense"),
            ("ontolex:isSenseOf", entry),
            ("rdfs:label", Literal(pl.coalesce("title", "name"))),
        ],
    )
