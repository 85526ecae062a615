"""The choices that the relation step leaves to its user, and the defaults of its scoring."""

from dataclasses import dataclass

from verbgraph.kg.base.errors import require_one_of, require_within
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.schema.verbs import SCORES, WIDEST_GAP

UNRELATED = "none"
PARTNERS = "aspect-partners"
SIMILAR_FROM_SCORE = 6.0  # on SimVerb's scale, from 0 to 10
SAMPLE_SIZE = 300
PATTERNS_PER_RELATION = 10


@dataclass(frozen=True, kw_only=True)
class RelationSettings:
    score: str | None = None  # one of the paper's scores, in place of the model's confidence
    max_gap: int | None = None  # the most tokens that * spans in a pattern; None is the pack's
    relation_model: AnyPath | None = None  # a file made by `train relations`

    def __post_init__(self) -> None:
        if self.score is not None:
            require_one_of("score", self.score, SCORES)
        require_within("max_gap", self.max_gap, 0, WIDEST_GAP)
