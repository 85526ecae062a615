"""What a build could not find for want of a pack's data, and how to get it."""

from collections.abc import Mapping
from typing import Any

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.release.about import NO_MODEL


def missing_for(pack: LanguagePack, settings: Mapping[str, Any]) -> dict[str, str]:
    """Return lines for the summary of a build that had no relation model, or else none."""
    if settings.get("relation_model") != NO_MODEL:
        return {}
    lines = {}
    if not pack.patterns:
        lacks = "has no pack" if pack.is_universal else "has no patterns in this pack"
        lines["missing"] = (
            f"opposites and what else patterns show, since {pack.name} {lacks}: "
            f"`verbgraph pack new {pack.code} CORPUS` starts one"
        )
    lines["model"] = (
        f"{pack.name} has no relation model, so relations are few and some 'similar' verbs are "
        "opposites: `verbgraph train relations` makes one from labelled pairs"
    )
    if "events" not in settings["steps"]:
        lines["events"] = "none: `verbgraph train events` makes a model from annotated texts"
    return lines
