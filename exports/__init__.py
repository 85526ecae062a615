"""The formats that a release can be written in. Each has a module here.

This module describes the formats without importing their writers, so that `--help` stays quick.
"""

from dataclasses import dataclass

VARIANTS = ("coverage", "precision")


@dataclass(frozen=True)
class ExportFormat:
    name: str
    title: str
    suffix: str  # of its download. The explorer offers a folder as a zip archive.
    # Writers are given as `module:function` in this package. Each takes a release, a place to
    # write to, and the options.
    file_writer: str | None = None  # writes to a binary stream
    folder_writer: str | None = None
    # Reading from Neo4j takes longer than writing, so a format says how little it needs.
    scores_only: bool = False  # the relations' scores and marks, without their evidence
    with_senses: bool = False  # and the senses too
    facts_only: bool = False  # no candidates and no decisions
    documents_only: bool = False

    @property
    def is_whole(self) -> bool:
        """Tell a format that can state a whole release, so that `load` restores it."""
        return not (self.scores_only or self.facts_only or self.documents_only)


RELEASE = ExportFormat(
    "release", "Whole release (zip)", ".zip", folder_writer="release:write_files"
)
EXPORT_FORMATS = {
    format.name: format
    for format in (
        RELEASE,
        ExportFormat("verbocean", "VerbOcean text", ".txt", "verbocean:write", scores_only=True),
        ExportFormat("tsv", "TSV table", ".tsv", "tsv:write", scores_only=True),
        ExportFormat("xlsx", "Excel workbook", ".xlsx", "xlsx:write", scores_only=True),
        ExportFormat("turtle", "RDF, Turtle", ".ttl", "rdf:write_turtle"),
        ExportFormat("ntriples", "RDF, N-Triples", ".nt", "rdf:write_ntriples"),
        ExportFormat("jsonld", "RDF, JSON-LD", ".jsonld", "rdf:write_jsonld"),
        ExportFormat(
            "skos",
            "SKOS thesaurus",
            ".skos.ttl",
            "rdf:write_skos",
            scores_only=True,
            facts_only=True,
        ),
        ExportFormat(
            "wn-lmf", "WN-LMF wordnet", ".xml", "wn_lmf:write", scores_only=True, with_senses=True
        ),
        ExportFormat("graphml", "GraphML", ".graphml", "graphml:write", facts_only=True),
        ExportFormat(
            "timeml",
            "TimeML (zip)",
            ".timeml.zip",
            "timeml:write",
            "timeml:write_folder",
            documents_only=True,
        ),
        ExportFormat("jsonl", "Event JSONL", ".jsonl", "event_jsonl:write", documents_only=True),
    )
}
