"""RDF: `model` says what is stated, `syntax` how it is written, `ontology` what it means."""

from typing import BinaryIO

from exports.options import Options
from exports.rdf import model, skos
from exports.rdf.syntax import JsonLd, NTriples, Turtle
from kg.release import Release


def write_turtle(release: Release, stream: BinaryIO, options: Options) -> None:
    Turtle(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_ntriples(release: Release, stream: BinaryIO, options: Options) -> None:
    NTriples(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_jsonld(release: Release, stream: BinaryIO, options: Options) -> None:
    JsonLd(options.base(release.about.name)).write(model.describe(release, options), stream)


def write_skos(release: Release, stream: BinaryIO, options: Options) -> None:
    Turtle(options.base(release.about.name)).write(skos.describe(release), stream)
