"""The verb lemmas that a build met and did not list, so that a lookup can say why."""

from verbgraph.kg.schema.types import NodeType, Property
from verbgraph.kg.schema.verbs import FREQUENCY, VERB

MERGED, INVENTED, STOP, RARE = "merged", "invented", "stop", "rare"

UNLISTED_VERB = NodeType(
    name="unlisted-verb",
    label="UnlistedVerb",
    meaning="A lemma that was given to verbs of the corpus, but is not among the graph's verbs.",
    properties=(
        VERB.properties[0],
        Property(
            "reason",
            str,
            f"Why a lemma is not listed: {MERGED}, {INVENTED}, {STOP} or {RARE}.",
            required=True,
        ),
        FREQUENCY,
        Property("real", str, "The verb that a wrong lemma was merged with."),
    ),
)
