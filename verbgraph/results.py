"""What the public functions return."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verbgraph.notebook.graph import Spoke, verb_graph
from verbgraph.notebook.tables import Page, table

if TYPE_CHECKING:
    import polars as pl

CHANGES = ("added", "removed", "rescored", "decided")  # of a relation, in a diff


@dataclass(frozen=True)
class Resource:
    """A named graph of one language, at its current release."""

    name: str
    lang: str
    release: str
    method: str
    tokens: int | None  # None for loaded pairs
    verbs: int
    relations: int
    documents: int = 0
    events: int = 0
    links: int = 0  # between events and times
    previous: str | None = field(default=None, compare=False)  # the release that this one replaced
    unapplied: int = field(default=0, compare=False)  # the home's decisions that it does not show


@dataclass(frozen=True)
class Evidence:
    text: str
    source: str  # file:line, and the sentence's id where it has one
    pattern: str


@dataclass(frozen=True)
class Edge:
    """A relation from `verb1` to `verb2`, or a candidate that `rule` dropped."""

    resource: str
    verb1: str
    relation: str
    verb2: str
    confidence: float
    frequency: int | None  # a loaded or added relation may have no score but its confidence
    pmi: float | None
    lmi: float | None
    dirt: float | None
    rule: str | None
    curation: str | None
    note: str | None
    dropped: bool
    patterns: dict[str, int]  # pattern: the number of sentences that match it
    evidence: tuple[Evidence, ...]
    drivers: dict[str, float]  # where a model scored it: each group of features, and its log-odds
    precedents: tuple[str, ...] = ()  # from `why`: labelled pairs that an inferred edge rests on
    basis: str | None = None  # a key of `BASES`: what it rests on
    likeness: float | None = None  # how alike the corpus uses the verbs, if well beyond chance
    in_order: int | None = None  # documents that have verb1 first, if that passed the test
    in_reverse: int | None = None  # and those that have verb2 first
    p_value: float | None = None  # of the sign test on those two

    _shown = (
        *("verb1", "relation", "verb2", "confidence", "basis", "in_order", "in_reverse"),
        *("curation", "dropped", "evidence"),
    )


@dataclass(frozen=True)
class Aspect:
    """A verb's aspect class."""

    name: str
    confidence: float  # the probability of the class, judged without the verb's own label
    basis: str | None  # predicted from the corpus, inferred from the pack, or a label's source


@dataclass(frozen=True)
class GrammaticalAspect:
    name: str  # perfective, imperfective or biaspectual
    confidence: float | None  # a labelled verb has none
    basis: str | None  # inferred from the pack, or the source of the verb's label


@dataclass(frozen=True)
class AspectPartner:
    """A verb with the same meaning and the other grammatical aspect."""

    lemma: str
    basis: str | None


@dataclass(frozen=True)
class Argument:
    """A cluster of nouns that a verb takes."""

    slot: str
    cluster: str
    label: str  # the cluster's most typical nouns
    count: int
    share: float  # of the verb's nouns in this slot
    nouns: str | None  # those of the cluster that the verb takes most often
    type: str | None = None  # the cluster's semantic type


@dataclass(frozen=True)
class SenseWord:
    """A typical argument of a sense."""

    slot: str
    marker: str  # a preposition or conjunction, or ""
    word: str
    count: int  # of lines in the concordance

    def __str__(self) -> str:
        return f"{self.marker} {self.word}".strip()


@dataclass(frozen=True)
class SenseNeighbour:
    """A verb that is similar or opposite to a sense."""

    headword: str
    lemma: str
    basis: str  # a key of `SENSE_BASES`
    shared: str | None  # an argument that is typical of both, such as "object: zakon"
    score: float


@dataclass(frozen=True)
class SenseExample:
    text: str
    source: str


@dataclass(frozen=True)
class Sense:
    """A group of a verb's uses. `uses` with its `sense` gives their lines."""

    resource: str
    lemma: str
    sense: str  # its number: "2", or "1+3" after a merge
    headword: str  # the lemma, with any reflexive or preposition that changes its meaning
    name: str | None  # a curator's
    share: float  # of all the verb's uses
    count: int
    frame: str  # its commonest
    words: tuple[SenseWord, ...]
    similar: tuple[SenseNeighbour, ...]
    opposite: tuple[SenseNeighbour, ...]
    examples: tuple[SenseExample, ...]
    hidden: bool = False

    _shown = (
        *("sense", "headword", "name", "share", "frame", "words", "similar", "opposite"),
        *("hidden", "examples"),
    )


@dataclass(frozen=True)
class SenseDecision:
    verb: str
    action: str
    senses: str  # their numbers when it was made
    title: str | None
    note: str | None
    time: str | None
    curator: str | None
    origin: str | None
    applies_to: str | None  # their numbers now, or None if the release has no such sense


@dataclass(frozen=True)
class VerbPage(Page):
    """One verb in one resource. Its edges and arguments come best first."""

    resource: str
    lemma: str
    frequency: int | None
    edges: tuple[Edge, ...]
    aspect: Aspect | None = None
    arguments: tuple[Argument, ...] = ()
    grammatical_aspect: GrammaticalAspect | None = None
    partners: tuple[AspectPartner, ...] = ()
    senses: tuple[Sense, ...] = ()
    verb: str | None = None  # on the page of a headword such as "vratiti se", its verb

    _shown = (
        *("resource", "lemma", "verb", "frequency", "aspect", "grammatical_aspect", "partners"),
        *("senses", "edges", "arguments"),
    )

    def _repr_html_(self) -> str:
        def spoke(edge: Edge) -> Spoke:
            is_outgoing = edge.verb1 == self.lemma
            other = edge.verb2 if is_outgoing else edge.verb1
            return Spoke(other, edge.relation, is_outgoing, edge.basis)

        return verb_graph(self.lemma, map(spoke, self.edges)) + super()._repr_html_()


@dataclass(frozen=True)
class StoredRelease:
    name: str
    release: str
    created: str
    verbs: int
    relations: int
    folder: Path
    parent: str | None = None  # for a curated release, the one that its folder holds changes to


@dataclass(frozen=True)
class OpenCorpus:
    name: str
    lang: str
    megabytes: int
    licence: str
    downloaded: bool  # into the home


@dataclass(frozen=True)
class Decision:
    verb1: str
    relation: str
    verb2: str
    decision: str
    note: str | None
    time: str | None = field(default=None, compare=False)
    curator: str | None = field(default=None, compare=False)
    origin: str | None = field(default=None, compare=False)  # the table or release that it came in
    applied: bool = field(default=True, compare=False)  # whether the published release shows it


@dataclass(frozen=True)
class Disagreement:
    """A release's decision that was not taken over, and what the home has decided instead."""

    verb1: str
    relation: str
    verb2: str
    decision: str
    note: str | None
    yours: str


@dataclass(frozen=True)
class Adoption:
    resource: Resource
    adopted: int
    disagreements: list[Disagreement]


@dataclass(frozen=True)
class NamedQuery:
    name: str
    parameters: str
    answers: str
    sparql: bool  # whether it has a SPARQL twin


@dataclass(frozen=True)
class Conflict:
    check: str
    document: str | None  # None for a conflict between verbs
    explanation: str
    links: tuple[str, ...] = ()  # the ids of the document's links that take part
    weakest: str | None = None  # the one of those to drop or correct


@dataclass(frozen=True)
class BuildSummary(Page):
    resource: Resource
    folder: Path  # of the stored release
    tokens: int
    files: int
    sentences: int
    skipped: "pl.DataFrame"  # file, line, cause: the malformed sentences
    nouns: int
    min_verb_frequency: int
    min_noun_frequency: int
    relations: dict[str, int]  # relation: its number of edges
    counting_seconds: float
    seconds: float
    cached_tokens: int  # those that an earlier build had counted
    corrections: "pl.DataFrame"  # lemma, real, frequency: invented verbs; real may be null
    steps: list[str]
    findings: dict[str, str]  # what the steps found, in words
    similar_pairs: int = 0
    candidates: int = 0
    best_verb: str | None = None  # a verb of the best-scored candidate
    bases: dict[str, int] = field(default_factory=dict)  # basis: its number of relations
    verbs_without_relations: tuple[str, ...] = ()  # the frequent ones, commonest first

    _shown = ("resource", "tokens", "sentences", "relations", "bases", "findings", "seconds")


@dataclass(frozen=True)
class Rows:
    """A query's answer. Nodes and edges are dictionaries, and a path is a list of them."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def to_dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_polars(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self.rows, self.columns, orient="row", infer_schema_length=None)

    def _repr_html_(self) -> str:
        return table(self.columns, self.rows)


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    local: bool
    version: str | None = None
    uri: str | None = None
    user: str | None = None
    password_file: Path | None = None
    browser: str | None = None
    folder: Path | None = None
    pid: int | None = None


@dataclass(frozen=True)
class AspectScore:
    """Accuracy and kappa are means over the repeats of 10-fold cross-validation."""

    method: str
    verbs: int
    seed_verbs: int  # learned from beside the other folds; none of them is a test verb
    accuracy: float
    kappa: float
    accuracies: list[float]  # of each repeat
    majority: float  # the accuracy of always naming the largest class
    chance: float | None  # the mean accuracy on shuffled labels
    p_value: float | None
    confusion: dict[str, dict[str, int]]  # true class: predicted class: verbs in all repeats
    missing: list[str]  # labelled verbs that the corpus lacks, which are left out


@dataclass(frozen=True)
class GridRow:
    """A row of the paper's Table 1."""

    vectors: str
    clustering: str
    clusters: str
    counting: str
    accuracy: float
    kappa: float


@dataclass(frozen=True)
class AblationRow:
    """A bar of the paper's Figure 4."""

    features: str  # a: aspectual, s: subject, d: direct object, p: prepositional object
    accuracy: float
    kappa: float


@dataclass(frozen=True)
class TrainedAspect:
    path: Path
    verbs: int
    accuracy: float  # in cross-validation on the tested verbs
    tested: int  # the gold table's verbs, or without one the pack's
