"""The graph out: a writer for each format.

This module names the formats without importing them, so that `--help` stays quick.
"""

RELEASE = "release"  # a folder, written by exports.release
TIMEML = "timeml"  # a folder too, unless the path is named as a file

# Each is `module:function` in this package, called with a release, a binary stream and options.
WRITERS = {
    "verbocean": "verbocean:write",
    "tsv": "tsv:write",
    "turtle": "rdf:write_turtle",
    "ntriples": "rdf:write_ntriples",
    "jsonld": "rdf:write_jsonld",
    "skos": "rdf:write_skos",
    "wn-lmf": "wn_lmf:write",
    "graphml": "graphml:write",
    TIMEML: "timeml:write",
    "jsonl": "event_jsonl:write",
}
FORMATS = (RELEASE, *WRITERS)
# These need only the edges' scores and marks, which are much quicker to read.
SCORES_ONLY = ("verbocean", "tsv", "wn-lmf", "skos")
# These leave out the candidates and the decisions.
FACTS_ONLY = ("skos", "graphml")
DOCUMENTS_ONLY = (TIMEML, "jsonl")
VARIANTS = ("coverage", "precision")
