"""A shard as the aspect step sees it: each use of a verb, and the words that depend on it."""

from typing import NamedTuple

import polars as pl
from verbgraph.kg.words.tokens import folded

# Auxiliaries and modals are verbs here: the paper classifies sein and müssen.
VERBS = ("verb", "auxiliary")


class Clauses(NamedTuple):
    """Both have the token table's columns, `use` (the verb's row) and `verb` (its lemma)."""

    verbs: pl.DataFrame  # and `governor`, the verb whose complement it is
    dependents: pl.DataFrame  # and `word`, the folded lemma; `preposition`; `verb_tag`


def clauses(tokens: pl.DataFrame) -> Clauses:
    tokens = tokens.drop("form").with_row_index("row")
    lemma, head, role = pl.col("lemma"), pl.col("head"), pl.col("role")
    is_verb = tokens["word_class"].is_in(VERBS) & tokens["lemma"].is_not_null()

    def of_head(column: str) -> pl.Expr:
        return pl.lit(tokens[column]).gather(head)

    verbs = tokens.filter(is_verb).with_columns(
        use="row", verb=lemma, governor=pl.when(role == "complement").then(of_head("lemma"))
    )
    prepositions = (
        tokens.filter(role == "preposition")
        .unique("head", keep="first")
        .select(row=head, preposition=folded("lemma"))
    )
    dependents = (
        tokens.filter(
            is_verb.gather(tokens["head"]), pl.col("word_class").ne_missing("punctuation")
        )
        .with_columns(
            use=head, verb=of_head("lemma"), verb_tag=of_head("tag"), word=folded("lemma")
        )
        .join(prepositions, on="row", how="left")
    )
    return Clauses(verbs.with_columns(folded("governor")), dependents)
