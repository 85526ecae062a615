"""What a user can choose about an export."""

from dataclasses import dataclass

from pyoxigraph import NamedNode

from verbgraph.kg.base.errors import InputError


@dataclass(frozen=True)
class Options:
    selection: str = "coverage variant"
    base_iri: str | None = None
    examples: bool = False  # whether a table quotes a sentence for each relation
    whole: bool = False  # whether RDF also has what `kg.release.lean` leaves out

    def __post_init__(self) -> None:
        try:
            NamedNode(self.base("name") + "verb")
        except ValueError as error:
            raise InputError(
                f"{self.base_iri!r} is not an absolute IRI.",
                "Give `base_iri=` one such as https://example.org/verbs/, with no spaces.",
            ) from error

    def base(self, name: str) -> str:
        base = self.base_iri or f"urn:verbgraph:resource:{name}"
        return base if base.endswith(("/", "#", ":")) else base + "/"
