"""What a build could not find for want of a pack's data, and how to get it."""

from collections.abc import Mapping
from typing import Any

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.encoder_files import encoder_knows
from verbgraph.kg.relations.learned import MODEL_FILE
from verbgraph.kg.release.about import NO_MODEL


def missing_for(pack: LanguagePack, settings: Mapping[str, Any]) -> dict[str, str]:
    """Return lines for the summary of a build whose pack has no relation model, or else none."""
    model = settings.get("relation_model")
    if model is None or (pack.folder / MODEL_FILE).exists():
        return {}
    lines = {}
    if not pack.patterns:
        lacks = "has no pack" if pack.is_universal else "has no patterns in this pack"
        lines["missing"] = (
            f"the relations that patterns attest, since {pack.name} {lacks}: "
            f"`verbgraph pack new {pack.code} CORPUS` starts one"
        )
    if model == NO_MODEL:
        remedy = (
            "build again when the multilingual encoder can be downloaded"
            if encoder_knows(pack.code)
            else f"the multilingual encoder does not know {pack.name}, but "
            "`verbgraph train relations` makes a model from labelled pairs"
        )
        lines["model"] = f"none, so relations are few and most 'similar' verbs are not: {remedy}"
    if "events" not in settings["steps"]:
        lines["events"] = "none: `verbgraph train events` makes a model from annotated texts"
    return lines
