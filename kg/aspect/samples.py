"""Steps 1 and 3: up to 3,000 uses of each verb, and the features that they have."""

from collections.abc import Iterator

import polars as pl

from verbgraph.kg.aspect.cues import CUE, find_cues
from verbgraph.kg.aspect.grammar import count_grammar
from verbgraph.kg.aspect.text import SAMPLE
from verbgraph.kg.lang.aspect import Cues
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS
from verbgraph.kg.usage.uses import Uses, UseTables
from verbgraph.kg.words.counters import tally
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.kg.words.tokens import NOUNS, folded

USES = "uses"


def count_features(
    uses: Uses, verbs: pl.Series, searched: pl.Series, cues: Cues, most: int = SAMPLE
) -> Iterator[pl.DataFrame]:
    """Yield `verb, view, feature, count` for up to `most` uses of each verb.

    The views are the slots with their nouns, `cue`, those of `grammar`, and `uses`, the size of
    the sample. `verbs` are taken from the sample that all steps share. That lacks rare verbs and
    the subjects of auxiliaries, so the whole corpus is searched for any such among `searched`.
    """
    served = uses.verbs.filter((pl.col("word_class") == "verb").all().over("verb"))["verb"]
    searched = searched.filter(~searched.is_in(served.implode()))
    verbs = verbs.filter(~verbs.is_in(searched.implode()))
    for tables in uses.samples():
        sample = _lowest_ids(tables, verbs, most)
        yield _features(sample, _nouns(sample.dependents), cues, uses.lexicon)
    if len(searched):
        yield _features(*_search(uses, searched, most), cues, uses.lexicon)


def listed_noun(column: str, lexicon: Lexicon) -> pl.Expr:
    """Give a noun in lower case its listed lemma, if it has one."""
    nouns = lexicon.nouns.spellings.with_columns(folded("spelling")).unique()
    return pl.col(column).replace(nouns["spelling"], nouns["lemma"])


def _search(uses: Uses, verbs: pl.Series, most: int) -> tuple[UseTables, pl.DataFrame]:
    """Return the verbs' sample and its nouns, from all shards."""
    found: list[UseTables] = []
    nouns: list[pl.DataFrame] = []
    for shard in uses.shards():
        own = _lowest_ids(shard, verbs, most)
        # A modal or auxiliary shares its verb's subject, as in the paper's parses.
        helpers = own.uses.filter(role="auxiliary").select("id", "verb", "head_use")
        subjects = _nouns(shard.dependents).filter(role="subject").drop("verb")
        shared = helpers.join(subjects, left_on="head_use", right_on="id").drop("head_use")
        both = UseTables(*map(pl.concat, zip(*found, own, strict=True)))
        found = [_lowest_ids(both, verbs, most)]
        nouns = [
            pl.concat([*nouns, _nouns(own.dependents), shared]).join(found[0].uses, "id", "semi")
        ]
    return found[0], nouns[0]


def _lowest_ids(tables: UseTables, verbs: pl.Series, most: int) -> UseTables:
    kept = tables.uses.select("id", "verb", "tag", "features", "label", "role", "head", "head_use")
    kept = kept.filter(pl.col("verb").is_in(verbs.implode()))
    kept = kept.filter(pl.col("id").rank("ordinal").over("verb") <= most)
    return UseTables(kept, tables.dependents.join(kept, on="id", how="semi"))


def _nouns(dependents: pl.DataFrame) -> pl.DataFrame:
    nouns = dependents.filter(
        pl.col("role").is_in(CLUSTER_SLOTS), pl.col("word_class").is_in(NOUNS)
    )
    return nouns.select("id", "verb", "role", "word").drop_nulls()


def _features(sample: UseTables, nouns: pl.DataFrame, cues: Cues, lexicon: Lexicon) -> pl.DataFrame:
    views = (
        sample.uses.select("verb", view=pl.lit(USES), feature=pl.lit("all")),
        nouns.select("verb", view=pl.col("role").cast(str), feature=listed_noun("word", lexicon)),
        find_cues(sample, cues).select("verb", view=pl.lit(CUE), feature="cue"),
    )
    return pl.concat([*map(tally, views), count_grammar(sample)])
