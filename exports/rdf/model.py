"""What the full RDF export states: OntoLex for words, SKOS for concepts, VoID for the whole."""

from collections.abc import Iterator

import polars as pl

from verbgraph.exports.options import Options
from verbgraph.exports.rdf import collocations, senses, skos, timelines
from verbgraph.exports.rdf.terms import (
    ONE_ROW,
    Description,
    Literal,
    Local,
    Term,
    constant,
    fixed,
    node_paths,
    segments,
)
from verbgraph.kg.release.lean import lean
from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema import RELEASE_FORMAT, kinds
from verbgraph.kg.schema import rdf_terms as vg
from verbgraph.kg.schema.types import EdgeType, Kind, NodeType

_DATASET, _LEXICON, _ACTIVITY = map(fixed, ("dataset", "lexicon", "activity"))
_SELF = Local(pl.col("path"))

Statements = list[tuple[str, Term]]


# It comes last, so that a file that was cut between two statements is known by its absence.
CLOSING = Description(ONE_ROW, _DATASET, [(vg.FORMAT, constant(RELEASE_FORMAT))])


def describe(release: Release, options: Options) -> Iterator[Description]:
    release, left_out = (release, []) if options.whole else lean(release)
    yield from opening(release, options)
    for part in left_out:
        yield Description(ONE_ROW, _DATASET, [(vg.LEAVES_OUT, constant(part))])
    for kind in kinds():
        for batch in release.batches(kind):
            yield from describe_rows(kind, batch, release.about.lang)
    yield CLOSING


def opening(release: Release, options: Options) -> Iterator[Description]:
    yield from _dataset(release, options)
    yield from skos.schemes(release)
    yield from collocations.corpus(release)


def describe_rows(
    kind: NodeType | EdgeType, rows: pl.DataFrame, lang: str
) -> Iterator[Description]:
    """With no rows, this must still give every statement that some row could have."""
    return _nodes(kind, rows, lang) if isinstance(kind, NodeType) else _edges(kind, rows)


def is_lexical_relation(kind: EdgeType) -> bool:
    return kind.forward is not None and kind.source.role == kind.target.role == "word"


def _dataset(release: Release, options: Options) -> Iterator[Description]:
    about = release.about
    yield Description(
        ONE_ROW,
        _DATASET,
        [
            *(("rdf:type", name) for name in ("void:Dataset", "dcat:Dataset", "prov:Entity")),
            ("dct:title", constant(about.title)),
            ("dct:description", constant(f"Verbs and their relations, {options.selection}.", "en")),
            ("dct:identifier", constant(about.name)),
            ("owl:versionInfo", constant(about.release)),
            ("dct:rights", constant(about.terms)),
            ("dct:bibliographicCitation", constant(about.how_to_cite)),
            *([("rdfs:comment", constant(about.caveat, "en"))] if about.caveat else []),
            ("void:uriSpace", constant(options.base(about.name))),
            ("void:rootResource", _LEXICON),
            *(("void:vocabulary", name) for name in ("vg:", "ontolex:", "vartrans:", "skos:")),
            ("prov:wasGeneratedBy", _ACTIVITY),
            (vg.ABOUT, constant(about.to_json("release", "created"))),
        ],
    )
    counts = release.counts()
    for kind in kinds():
        part = fixed(f"dataset/{kind.name}")
        yield Description(ONE_ROW, _DATASET, [("void:classPartition", part)])
        size = constant(counts[kind.name])
        yield Description(
            ONE_ROW, part, [("void:class", vg.class_of(kind)), ("void:entities", size)]
        )
    yield Description(
        ONE_ROW, _LEXICON, [("rdf:type", "lime:Lexicon"), ("lime:language", constant(about.lang))]
    )
    label = constant(f"verbgraph, method {about.method}")
    yield Description(ONE_ROW, _ACTIVITY, [("rdf:type", "prov:Activity"), ("rdfs:label", label)])
    if about.inputs:
        inputs = pl.DataFrame(about.inputs).with_row_index(offset=1)
        used = Local(pl.format("input/{}", "index"))
        yield Description(inputs, _ACTIVITY, [("prov:used", used)])
        yield Description(
            inputs,
            used,
            [
                ("rdf:type", "prov:Entity"),
                ("rdfs:label", Literal(pl.col("file"))),
                (vg.SHA256, Literal(pl.col("sha256"))),
            ],
        )


def _nodes(kind: NodeType, batch: pl.DataFrame, lang: str) -> Iterator[Description]:
    rows = batch.with_columns(path=node_paths(kind, batch[kind.key]))
    own: Statements = [("rdf:type", vg.class_of(kind)), *_properties(kind, rows)]
    if kind.role == "word":
        form, word = Local(pl.col("path") + "/form"), Literal(pl.col(kind.key), lang=lang)
        own += [
            ("rdf:type", "ontolex:LexicalEntry"),
            ("rdfs:label", word),
            ("lexinfo:partOfSpeech", f"lexinfo:{kind.part_of_speech}"),
            ("ontolex:canonicalForm", form),
            ("ontolex:evokes", skos.concept(kind, pl.col("path"))),
        ]
        yield Description(rows, _LEXICON, [("lime:entry", _SELF)])
        yield Description(rows, form, [("rdf:type", "ontolex:Form"), ("ontolex:writtenRep", word)])
    yield Description(rows, _SELF, own)
    yield from _parts(kind, rows)
    yield from skos.concepts(kind, rows, lang)
    yield from timelines.nodes(kind, rows)
    yield from senses.nodes(kind, rows, lang)


def _edges(kind: EdgeType, batch: pl.DataFrame) -> Iterator[Description]:
    keys = [segments(batch[key]) for key in (*kind.keys, *ENDS)]
    rows = batch.with_columns(
        path=pl.concat_str(pl.lit(kind.name), *keys, separator="/"),
        source=node_paths(kind.source, batch["source"]),
        target=node_paths(kind.target, batch["target"]),
    )
    source, target = (Local(pl.col(end)) for end in ENDS)
    own: Statements = [("rdf:type", vg.class_of(kind)), (vg.FROM, source), (vg.TO, target)]
    if is_lexical_relation(kind):
        roles = ("relates", "relates") if kind.symmetric else ENDS
        own += [
            ("rdf:type", "vartrans:LexicalRelation"),
            ("vartrans:category", vg.term(f"{kind.name} category")),
            (f"vartrans:{roles[0]}", source),
            (f"vartrans:{roles[1]}", target),
        ]
    yield Description(rows, _SELF, own + _properties(kind, rows))
    yield from _parts(kind, rows)
    yield from timelines.edges(kind, rows)
    yield from collocations.edges(kind, rows)
    if direct := vg.direct_property(kind):
        yield Description(rows, source, [(direct, target)])
        if kind.symmetric:
            yield Description(rows, target, [(direct, source)])


def _properties(kind: Kind, rows: pl.DataFrame) -> Statements:
    return [
        (vg.term(prop.name), Literal(pl.col(prop.name), prop.kind))
        for prop in kind.properties
        if rows[prop.name].count() or rows.is_empty()
    ]


def _parts(kind: Kind, rows: pl.DataFrame) -> Iterator[Description]:
    for part in kind.parts:
        size = pl.col(next(iter(part.lists))).list.len()
        items = (
            rows.filter(size > 0)
            .select("path", *part.lists, position=pl.int_ranges(1, size + 1))
            .explode("position", *part.lists)
        )
        if items.is_empty() and not rows.is_empty():
            continue
        item = Local(pl.format(f"{{}}/{part.name}/{{}}", "path", "position"))
        yield Description(items, _SELF, [(vg.term(part.name), item)])
        yield Description(
            items,
            item,
            [
                ("rdf:type", vg.class_of(part)),
                (vg.POSITION, Literal(pl.col("position"), int)),
                *(
                    (vg.term(p.name), Literal(pl.col(name), p.kind))
                    for name, p in part.lists.items()
                ),
            ],
        )
