"""The settings of a build, and the choices and defaults that `--help` shows."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from verbgraph.kg.aspect.settings import CLUSTERINGS as CLUSTERINGS
from verbgraph.kg.aspect.settings import COUNTINGS as COUNTINGS
from verbgraph.kg.aspect.settings import REPEATS as REPEATS
from verbgraph.kg.aspect.settings import SHUFFLES as SHUFFLES
from verbgraph.kg.aspect.settings import WINDOWS as WINDOWS
from verbgraph.kg.aspect.settings import AspectSettings
from verbgraph.kg.base.errors import require_one_of, require_within
from verbgraph.kg.base.limits import Limits
from verbgraph.kg.base.outputs import Output as Output
from verbgraph.kg.base.shell import command_line as command_line
from verbgraph.kg.events.settings import EVENT_CLASSIFIERS as EVENT_CLASSIFIERS
from verbgraph.kg.events.settings import EventSettings
from verbgraph.kg.relations.settings import PATTERNS_PER_RELATION as PATTERNS_PER_RELATION
from verbgraph.kg.relations.settings import SAMPLE_SIZE as SAMPLE_SIZE
from verbgraph.kg.relations.settings import SIMILAR_FROM_SCORE as SIMILAR_FROM_SCORE
from verbgraph.kg.relations.settings import RelationSettings
from verbgraph.kg.schema.verbs import SCORES as SCORES
from verbgraph.kg.store.settings import LOOPBACK as LOOPBACK
from verbgraph.kg.store.settings import PASSWORD_VARIABLE as PASSWORD_VARIABLE

METHODS = ("best", "paper")
STEPS = ("relations", "aspect", "events", "senses", "usage")
SAMPLE_TOKENS = 50_000_000
QUERY_SECONDS = 60.0
QUERY_ROWS = 1_000_000
QUERY_BYTES = 1_000_000_000
# The explorer's limits are lower, so that one query cannot hold up its other pages.
SERVED_SECONDS = 30.0
SERVED_ROWS = 100_000


@dataclass(frozen=True)
class Settings(RelationSettings, EventSettings):
    """How to build. A threshold left as None is chosen for the corpus or by the language pack.

    The fields here concern every step. Each step declares its own in `kg/STEP/settings.py`.
    """

    method: str = "best"
    _: KW_ONLY
    steps: Sequence[str] | None = None
    min_verb_frequency: int | None = None
    min_noun_frequency: int | None = None
    max_malformed: float = 2.0  # percent of sentences
    trust_lemmas: bool = False
    encoding: str = "utf-8"
    columns: str | None = None
    text_field: str = "text"
    parser: str | None = None
    part_by: str | None = None  # a metadata key, whose values are the corpus's parts
    sample_above: int = SAMPLE_TOKENS  # of a larger corpus, most steps read only a sample
    aspect: AspectSettings = field(default_factory=AspectSettings)

    def __post_init__(self) -> None:
        require_one_of("method", self.method, METHODS)
        if isinstance(self.steps, str):
            object.__setattr__(self, "steps", self.steps.lower().replace(",", " ").split())
        if self.part_by is not None:
            object.__setattr__(self, "part_by", self.part_by.strip().lower() or None)
        for step in self.steps or ():
            require_one_of("step", step, STEPS)
        require_within("min_verb_frequency", self.min_verb_frequency, 1, 10**12)
        require_within("min_noun_frequency", self.min_noun_frequency, 1, 10**12)
        require_within("sample_above", self.sample_above, 1, 10**15)
        require_within("max_malformed", self.max_malformed, 0, 100)
        RelationSettings.__post_init__(self)
        EventSettings.__post_init__(self)


def query_limits(timeout: float, max_rows: int, max_bytes: int) -> Limits:
    require_within("timeout", timeout, 0.001, 86_400)
    require_within("max_rows", max_rows, 1, 10**12)
    require_within("max_bytes", max_bytes, 1, 10**15)
    return Limits(timeout, max_rows, max_bytes)
