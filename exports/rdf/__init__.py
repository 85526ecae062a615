"""RDF: `model` says what is stated, `syntax` how it is written, `ontology` what it means."""

from typing import BinaryIO

from verbgraph.exports.options import Options
from verbgraph.exports.rdf import model, skos
from verbgraph.exports.rdf.syntax import JsonLd, NTriples, Turtle
from verbgraph.kg.release.tables import Release


def write_turtle(release: Release, stream: BinaryIO, options: Options) -> None:
    Turtle(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_ntriples(release: Release, stream: BinaryIO, options: Options) -> None:
    NTriples(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_jsonld(release: Release, stream: BinaryIO, options: Options) -> None:
    JsonLd(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_skos(release: Release, stream: BinaryIO, options: Options) -> None:
    Turtle(options.base(release.about.name)).write(skos.describe(release), stream)
