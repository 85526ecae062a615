"""The features of `best`: the tree, tense, connectives, kinds of word and word vectors."""

import numpy as np
import polars as pl
from scipy.linalg import block_diag

from verbgraph.kg.events.encoding import Features
from verbgraph.kg.events.pairs import at_ends, between, tree_paths
from verbgraph.kg.events.vectors import WordVectors
from verbgraph.kg.events.words import dependants, joint_feature, nearby, of_clause, of_head

# The penalty on weights is the same for all, so longer vectors count for more.
_WORD_VECTOR_LENGTH = 3
_PAIR_VECTOR_LENGTH = 1.5


def word_features(words: pl.DataFrame, rows: pl.Series, vectors: WordVectors) -> Features:
    own = ("word", "lemma", "pos", "tag", "kind", "valence", "number", "label", "tense", "marker")
    around = ("negated", "subject", "clause_tense", "dated", "asked", "other_pasts")
    context = words.select(
        *own,
        *around,
        previous=nearby("word", -1),
        next=nearby("word", 1),
        previous_pos=nearby("pos", -1),
        next_pos=nearby("pos", 1),
        capital=pl.col("form") != pl.col("word"),
    )[rows]
    lemma = pl.col("lemma")
    context = context.with_columns(
        *_columns_at(words, rows, "head", "lemma kind label tense marker negated is_modal"),
        *_columns_at(words, rows, "clause", "lemma marker negated"),
        ending=lemma.str.slice(-3),
        long_ending=lemma.str.slice(-5),
        opening=lemma.str.slice(0, 5),
    )
    # A vector says one thing of a noun and another of a verb, so each has dimensions of its own.
    table = vectors.table() * _WORD_VECTOR_LENGTH
    place = vectors.rows(context["lemma"]) + len(table) * (context["pos"] == "noun").to_numpy()
    return Features(
        _joint_features(context, _WORD_FEATURES),
        _dependant_bags(words, rows),
        block_diag(table, table).astype(np.float32),
        place.astype(np.uint32),
    )


def _columns_at(words: pl.DataFrame, rows: pl.Series, link: str, names: str) -> list[pl.Series]:
    """Read columns at each word's head, or at its clause's verb."""
    linked = words[link].gather(rows)
    return [words[name].gather(linked).alias(f"{link}_{name}") for name in names.split()]


# A feature is a column, or several that are joined by +.
_WORD_FEATURES = """
    word lemma tag pos kind valence opening pos+ending pos+long_ending pos+capital
    lemma+number lemma+label kind+number kind+label kind+tense kind+marker kind+dated
    pos+label pos+tense pos+marker pos+negated pos+subject tense+label tense+marker
    head_lemma head_lemma+label kind+head_kind pos+label+head_kind pos+label+head_tense
    pos+label+head_label label+head_marker pos+head_negated pos+head_is_modal
    pos+clause_tense pos+clause_lemma pos+clause_marker pos+clause_negated
    previous next pos+previous_pos pos+next_pos pos+dated pos+asked tense+other_pasts
"""


def _dependant_bags(words: pl.DataFrame, rows: pl.Series) -> dict[str, pl.DataFrame]:
    heads = words.select(head="row", head_pos="pos")[rows].with_row_index("row")
    below = (
        words.select("head", "lemma", "label", "kind", "number", "marker", "time")
        .filter(words["pos"] != "punctuation")
        .join(heads, on="head", maintain_order="left")
        .with_columns(dated=pl.col("time").is_not_null())
    )
    bags = "lemma head_pos+label+dated head_pos+label+kind+number head_pos+label+marker"
    return {
        f"below {bag.name}": pl.DataFrame({"row": below["row"], "value": bag})
        for bag in _joint_features(below, bags)
    }


def pair_features(words: pl.DataFrame, pairs: pl.DataFrame, vectors: WordVectors) -> Features:
    ends = at_ends(
        words.select(
            *("lemma", "pos", "kind", "class", "valence", "tense", "marker", "label", "case"),
            *("sentence", "clause", "clause_tense"),
            *(of_head(name).alias(f"head_{name}") for name in ("lemma", "kind", "class")),
            *(of_clause(name).alias(f"clause_{name}") for name in ("marker", "label")),
            dated=dependants(words, pl.col("time").is_not_null(), pl.col("time_type")),
            reports=pl.col("class") == "REPORTING",
        ),
        pairs,
    )
    paths = tree_paths(words["head"], pairs)
    branches = {
        f"{end}_branch_{name}": words[name].gather(paths[f"{end}_branch"]).fill_null("-")
        for end in "ab"
        for name in ("label", "marker", "tense")
    }
    context = ends.hstack(paths).with_columns(
        **branches,
        apart=pl.col("a_sentence") != pl.col("b_sentence"),
        one_clause=pl.col("a_clause").eq_missing(pl.col("b_clause")),
        one_lemma=pl.col("a_lemma") == pl.col("b_lemma"),
        distance=(pairs["b"] - pairs["a"] + 1).log(2).cast(pl.UInt8),
    )
    context = context.with_columns(
        shape=joint_feature("apart", pl.col("a_steps").clip(0, 2), pl.col("b_steps").clip(0, 2)),
        path=joint_feature("apart", "a_branch_label", "b_branch_label"),
        classes=joint_feature("a_class", "b_class"),
        tenses=joint_feature("a_clause_tense", "b_clause_tense"),
    )
    is_link = pl.col("pos").is_in(["conjunction", "adposition", "adverb", "punctuation"])
    links = between(words.select(pl.when(is_link).then("word")).to_series(), pairs)
    vector = np.hstack([vectors.table()[vectors.rows(context[f"{end}_lemma"])] for end in "ab"])
    return Features(
        _joint_features(context, _PAIR_FEATURES),
        {"between": links.unique(maintain_order=True)},
        vector * np.float32(_PAIR_VECTOR_LENGTH),
        np.arange(len(pairs), dtype=np.uint32),
    )


# These are taken twice: with x for a and y for b, and the other way round.
_OF_EITHER_END = """
    x_lemma x_kind x_class x_valence x_tense x_clause_tense x_marker+x_case x_pos+x_label
    x_class+x_tense x_pos+x_dated x_head_lemma x_label+x_head_kind x_label+x_marker+x_head_class
    x_clause_marker x_pos+x_clause_label x_clause_tense+classes x_lemma+y_reports x_lemma+y_pos
    x_lemma+shape x_class+shape x_tense+shape x_marker+shape x_class+path x_lemma+one_clause
    x_marker+x_case+one_clause x_branch_marker x_branch_marker+shape x_branch_marker+y_class
    x_branch_tense x_kind+y_clause_tense
"""
# The values of `shape` for events in two sentences: each is its sentence's root, or lies below it.
SHAPES_ACROSS_SENTENCES = frozenset(f"true|{a}|{b}" for a in (1, 2) for b in (1, 2))
_PAIR_FEATURES = f"""
    {_OF_EITHER_END.replace("x_", "a_").replace("y_", "b_")}
    {_OF_EITHER_END.replace("x_", "b_").replace("y_", "a_")}
    shape path classes tenses one_lemma distance path+shape classes+shape tenses+apart tenses+path
    a_tense+b_tense a_kind+b_kind a_pos+b_pos+shape a_pos+b_pos+one_clause classes+one_clause
"""


def _joint_features(context: pl.DataFrame, features: str) -> pl.DataFrame:
    return context.select(joint_feature(*name.split("+")).alias(name) for name in features.split())
