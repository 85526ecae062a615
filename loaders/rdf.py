"""Reading verbgraph's own RDF back into a release."""

import re
from pathlib import Path

import polars as pl
import pyoxigraph as ox
from xopen import xopen

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.about import About
from verbgraph.kg.release.lean import DRIVERS, REPEATED_CANDIDATES, with_repeated_candidates
from verbgraph.kg.release.tables import ENDS, Release, columns
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES, kinds
from verbgraph.kg.schema import rdf_terms as vg
from verbgraph.kg.schema.types import EdgeType, NodeType, Part
from verbgraph.loaders.release import damaged, require_known_format, require_sound
from verbgraph.loaders.text import reading

SYNTAXES = {
    "ttl": ox.RdfFormat.TURTLE,
    "nt": ox.RdfFormat.N_TRIPLES,
    "jsonld": ox.RdfFormat.JSON_LD,
}
# A line of Turtle or TriG, of N-Triples or N-Quads, of JSON-LD, and of RDF/XML.
_LINE_OF_RDF = re.compile(
    r"^[ \t]*(?:@?(?i:prefix)\s+\S*:\s*<"
    r"|(?:<\w+:\S*>|_:\S+)\s+(?:<\w+:\S*>\s|a\s+<)"
    r'|[\[{ ]*"@(?:context|graph|id)"\s*:'
    r"|(?:<\?xml[^>]*>)?<rdf:RDF\s)",
    re.MULTILINE,
)
_OPENING_CHARACTERS = 4_000


def refuse_misnamed_rdf(path: Path, text: str) -> None:
    if _LINE_OF_RDF.search(text[:_OPENING_CHARACTERS]):
        raise InputError(
            f"{path} holds RDF, but is not named as a syntax that verbgraph reads.",
            "End its name in .ttl for Turtle, .nt for N-Triples or .jsonld for JSON-LD. "
            "Convert RDF/XML or another syntax to one of these first.",
        )


def read_rdf(path: Path, ending: str, reporter: Reporter) -> Release:
    triples = _Triples(path, SYNTAXES[ending])
    stated, versions = (triples.values(name)["value"] for name in (vg.ABOUT, vg.FORMAT))
    if len(stated) != 1:
        raise InputError(
            f"{path} does not describe one verbgraph resource.",
            "Give a turtle, ntriples or jsonld export. The skos view cannot be loaded.",
        )
    if versions.is_empty():
        raise damaged(path, "its end is missing")
    try:
        require_known_format(int(versions[0]), path)
        about = About.from_json(stated[0])
        tables = {name: _table(triples, kind) for name, kind in NODE_TYPES.items()}
        for name, kind in EDGE_TYPES.items():
            tables[name] = _with_ends(triples, kind, _table(triples, kind), tables)
        _require_all(triples, tables, path)
        release, left_out = Release.of(about, tables), triples.values(vg.LEAVES_OUT)["value"]
        if REPEATED_CANDIDATES in left_out:
            release = with_repeated_candidates(release)
        release = require_sound(release, path).identified()
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise damaged(path, f"a value has the wrong type ({error})") from error
    if DRIVERS in left_out:
        reporter.note(
            f"{path} is not a whole release: it lacks the model's drivers, which tell what each "
            f"confidence rests on. So it has an id of its own, {release.about.release}. A release "
            "folder has everything, and so has RDF that was exported with `whole=True`."
        )
    return release


class _Triples:
    """Oxigraph parses any syntax into canonical N-Triples, which is three plain columns."""

    def __init__(self, path: Path, syntax: ox.RdfFormat) -> None:
        try:
            with reading(path), xopen(path, "rb", threads=0) as stream:
                text = stream.read().removeprefix(b"\xef\xbb\xbf")
            lines = ox.serialize(ox.parse(text, syntax), format=ox.RdfFormat.N_QUADS)
        except SyntaxError as error:
            raise InputError(
                f"{path}:{error.lineno or 1}: this is not valid {syntax.name}: {error.msg}",
                "Mend that line, or export the file again.",
            ) from error
        parts = pl.col("line").str.strip_suffix(" .").str.splitn(" ", 3)
        table = pl.read_lines(lines or b"\n").select(
            parts.struct.rename_fields(["subject", "predicate", "object"]).struct.unnest()
        )
        self._by_predicate = table.unique().partition_by(
            "predicate", as_dict=True, include_key=False
        )

    def objects(self, predicate: str) -> pl.DataFrame:
        nothing = pl.DataFrame(schema={"subject": pl.String, "object": pl.String})
        return self._by_predicate.get((f"<{vg.full(predicate)}>",), nothing)

    def values(self, predicate: str) -> pl.DataFrame:
        """Return `subject` and `value`. A literal's escapes are also JSON's."""
        quoted = pl.col("object").str.extract(r'^(".*")')
        return self.objects(predicate).select("subject", value=quoted.str.json_decode(pl.String))

    def instances(self, name: str) -> pl.DataFrame:
        return self.objects("rdf:type").filter(object=f"<{vg.full(name)}>").select("subject")

    def with_value(
        self, table: pl.DataFrame, predicate: str, name: str, kind: type
    ) -> pl.DataFrame:
        value = pl.col("value").is_in(["true", "1"]) if kind is bool else pl.col("value").cast(kind)
        values = self.values(predicate).join(table, on="subject", how="semi")
        return table.join(values.select("subject", value.alias(name)), on="subject", how="left")


def _table(triples: _Triples, kind: NodeType | EdgeType) -> pl.DataFrame:
    table = triples.instances(vg.class_of(kind))
    for prop in kind.properties:
        table = triples.with_value(table, vg.term(prop.name), prop.name, prop.kind)
    for part in kind.parts:
        table = table.join(_lists(triples, part, table), on="subject", how="left")
    return table.select("subject", *(name for name in columns(kind) if name not in ENDS))


def _lists(triples: _Triples, part: Part, owners: pl.DataFrame) -> pl.DataFrame:
    links = triples.objects(vg.term(part.name)).join(owners, on="subject", how="semi")
    items = triples.with_value(
        links.select(owner="subject", subject="object"), vg.POSITION, "position", int
    )
    for name, item in part.lists.items():
        items = triples.with_value(items, vg.term(item.name), name, item.kind)
        if items[name].has_nulls():
            raise ValueError(f"a {part.name} has no {item.name}")
    return items.sort("position").group_by(subject="owner").agg(*part.lists)


def _with_ends(
    triples: _Triples, kind: EdgeType, edges: pl.DataFrame, tables: dict[str, pl.DataFrame]
) -> pl.DataFrame:
    for end, predicate, node in zip(
        ENDS, (vg.FROM, vg.TO), (kind.source, kind.target), strict=True
    ):
        keys = tables[node.name].select(pl.col(node.key).alias(end), object="subject")
        ends = triples.objects(predicate).join(keys, on="object").drop("object")
        edges = edges.join(ends, on="subject", how="left")
    return edges


def _require_all(triples: _Triples, tables: dict[str, pl.DataFrame], path: Path) -> None:
    """A file that has lost lines may still parse, but falls short of its own counts."""
    sizes = triples.with_value(triples.objects("void:class"), "void:entities", "size", int)
    expected = dict(sizes.select("object", "size").iter_rows())
    for kind in kinds():
        size, found = expected.get(f"<{vg.full(vg.class_of(kind))}>"), len(tables[kind.name])
        if size is not None and found != size:
            raise damaged(
                path, f"it has {found:,} of kind {kind.name} but says that it has {size:,}"
            )
