"""The description of a release: its name, language, method, inputs and terms."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Any

import msgspec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.release.manifest import InputRecord, ReleaseId

LOADED = "loaded"  # the method of a resource whose relations were given, not found
UNKNOWN_LANGUAGE = "und"
NO_MODEL = "none"  # the relation model of a build that had only the corpus to go by
SAMPLED_TOKENS = "sampled_tokens"  # among the settings, if a build studied only a sample

_PAPERS = {
    "relations": "Sekulić and Šnajder (2016), VerbCROcean",
    "aspect": "Hermes, Richter and Neuefeind (2015)",
    "events": "Marović, Šnajder and Glavaš (2012)",
}
_INFERRED = (
    "Relations whose basis is 'inferred' are not findings about the corpus. They come from a "
    "model, and verbgraph's own models were trained on a language model's labels."
)
_UNLABELLED = (
    "The language had no relation model. So verbs count as similar if the corpus uses them alike, "
    "as it also uses opposites, and confidences are estimates carried over from Croatian."
)
_NAME = re.compile(r"\w[\w.-]{0,63}")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-zA-Z0-9]{2,8})*")


def require_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a resource.",
            "Give `name=` up to 64 letters, digits and any of _ . - with no . or - at the start.",
        )
    return name


def require_language(code: str) -> str:
    if not _LANGUAGE.fullmatch(code):
        raise InputError(
            f"{code!r} is not a language code.",
            "Give one such as hr: to `lang=`, or as `code` in your own pack's pack.toml.",
        )
    return code


@dataclass(frozen=True)
class About:
    name: str
    lang: str
    method: str
    tokens: int | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    inputs: list[InputRecord] = field(default_factory=list)
    licence: str | None = None
    citation: str | None = None
    release: ReleaseId = ""  # a checksum of the rest and of the tables; empty until they are final
    created: str = ""

    def __post_init__(self) -> None:
        require_name(self.name)
        require_language(self.lang)

    @classmethod
    def from_json(cls, text: str | bytes) -> "About":
        """Raise ValueError for a description that is malformed, as an edited one may be."""
        return msgspec.json.decode(text, type=cls)

    @property
    def title(self) -> str:
        return f"verbgraph resource {self.name}, release {self.release}"

    @property
    def how_to_cite(self) -> str:
        steps = [] if self.method == LOADED else self.settings.get("steps") or ["relations"]
        papers = "; ".join(paper for step, paper in _PAPERS.items() if step in steps)
        credit = f" Method: {papers}." if papers else ""
        return self.citation or f"{self.title}.{credit} {self.caveat or ''}".rstrip()

    @property
    def caveat(self) -> str | None:
        model = self.settings.get("relation_model")
        of_model = _UNLABELLED if model == NO_MODEL else _INFERRED if model else None
        return " ".join(filter(None, (of_model, self.sample_remark))) or None

    @property
    def sample_remark(self) -> str | None:
        if not isinstance(sampled := self.settings.get(SAMPLED_TOKENS), int) or not self.tokens:
            return None
        return (
            f"The counts of uses, collocations, patterns and orders in {self.name} are those of a "
            f"sample: {sampled:,} of its corpus's {self.tokens:,} tokens."
        )

    @property
    def terms(self) -> str:
        return self.licence or "Not stated. The terms of the inputs apply."

    def to_json(self, *without: str) -> str:
        stated = {key: value for key, value in asdict(self).items() if key not in without}
        return json.dumps(stated, ensure_ascii=False, sort_keys=True)
