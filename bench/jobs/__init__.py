"""The jobs, in the order of a run. Each is a module whose `run(inputs)` yields rows."""

DEFAULT = (
    *("counting", "formats", "raw", "build", "publish"),
    *("lookups", "cypher", "sparql", "web", "export", "load", "check", "diff", "curate"),
    *("senses", "networks", "events", "evaluation", "methods", "writes", "files", "dask"),
)
ON_REQUEST = ("training", "usage", "scale", "scale_paper")
