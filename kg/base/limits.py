"""What a user's query may take, in Cypher or in SPARQL, and what is said when it takes more."""

from dataclasses import dataclass

from verbgraph.kg.base.errors import LimitError


@dataclass(frozen=True)
class Limits:
    timeout: float  # seconds
    max_rows: int
    max_bytes: int

    def out_of(self, what: str | None = None) -> LimitError:
        """The query ran out of `what`, by default of time."""
        return LimitError(
            f"The query ran out of {what or f'{self.timeout:g} s'}.",
            "Narrow it, or raise `timeout=` if it needs time.",
        )

    def too_many_rows(self) -> LimitError:
        return LimitError(
            f"The query returns more than {self.max_rows:,} rows.",
            "Add a LIMIT, or raise `max_rows=`.",
        )

    def too_many_bytes(self) -> LimitError:
        return LimitError(
            f"The query returns more than {self.max_bytes:,} bytes.",
            "Add a LIMIT, or ask for fewer columns. `verbgraph export` writes a whole resource.",
        )
