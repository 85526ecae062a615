"""Describing senses as a dictionary would: share, frame, arguments, examples and related verbs."""

import json

import numpy as np
import polars as pl

from verbgraph.kg.schema.senses import ALIKE, HAS_SENSE, NEIGHBOURS, SENSE, sense_name
from verbgraph.kg.schema.verbs import INFERRED, SUPPORTED
from verbgraph.kg.senses.induction import SensedUses
from verbgraph.kg.usage.neighbours import related_verbs
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import Dense, UsageVectors

MOST_WORDS, MOST_EXAMPLES, MOST_CUES = 8, 3, 25
_MOST_NEIGHBOURS = {"similarity": 4, "antonymy": 2}
_LEAST_SCORE = {"similarity": 0.15, "antonymy": 0.2}
_LEAST_COSINE = 0.4  # of a verb that is only used alike
_WORD = ("slot", "marker", "word")
_NAME = pl.format(sense_name("{}", "{}"), "verb", "number")


def describe(batch: SensedUses, corpus: Uses) -> pl.DataFrame:
    """Return a row of the kind `SENSE` for each row of `batch.vectors`."""
    uses = batch.uses
    core = uses.filter("is_core")
    frequencies = corpus.verbs.filter(word_class="verb").select("verb", "frequency")
    senses = uses.group_by("set").agg(pl.first("verb", "number", "headword"), pl.len())
    share = pl.col("len") / pl.sum("len").over("verb")
    senses = senses.join(frequencies, "verb").with_columns(
        name=_NAME, share=share.round(4), count=(share * pl.col("frequency")).round().cast(int)
    )
    frames = _commonest(core, "frame", 1).select("set", "frame")
    cues = _commonest(core.with_columns(pl.col("cue").fill_null("")), "cue", MOST_CUES)
    counted = cues.group_by("set").agg("cue", "len").rows()
    cues = pl.DataFrame(
        [
            (n, json.dumps(dict(zip(*lists, strict=True)), ensure_ascii=False))
            for n, *lists in counted
        ],
        ["set", "cues"],
        orient="row",
    )
    fillers = _fillers(batch, corpus.words)
    words = fillers.unique(["set", "rank"]).sort("set", "rank").group_by("set")
    lists = words.agg(words="word", word_slots="slot", word_markers="marker", word_counts="count")
    for table in (frames, cues, lists, _examples(core, fillers)):
        senses = senses.join(table, "set", "left")
    return senses.sort("set").drop("set", "len", "frequency")


def _commonest(uses: pl.DataFrame, column: str, most: int) -> pl.DataFrame:
    counts = uses.group_by("set", column).len().sort("set", -pl.col("len").cast(int), column)
    return counts.filter(pl.int_range(pl.len()).over("set") < most)


def _fillers(batch: SensedUses, words: pl.DataFrame) -> pl.DataFrame:
    """Return the arguments that are among their sense's most typical, with `rank` and `count`."""
    is_verb = (pl.col("slot") == "infinitive") & (pl.col("word_class") == "verb")
    rows = batch.arguments.filter(pl.col("is_noun") | is_verb)
    of_use = batch.uses.select("set", "passage", "cue_slot", "is_core")[rows["row"]]
    rows = rows.hstack(of_use).filter("is_core")
    counts = rows.group_by("set", *_WORD).agg(
        passages=pl.col("passage").n_unique(),
        as_cue=(pl.col("slot") == pl.col("cue_slot")).fill_null(False).mean(),
    )
    # A word's count is that of its lines in the concordance, where a subject stays a subject.
    lines = batch.arguments.filter(~pl.col("was_subject"))
    lines = lines.with_columns(batch.uses["set"].gather(lines["row"]))
    lines = lines.group_by("set", *_WORD).agg(count=pl.col("row").n_unique())
    counts = counts.join(lines, ["set", *_WORD])
    frequencies = words.group_by("word").agg(pl.sum("frequency"))
    counts = counts.filter(pl.col("passages") > 1).join(frequencies, "word")
    # The words that make the sense lead, and a subject or a common word says little.
    score = pl.col("passages") * (1 + 3 * pl.col("as_cue")) / pl.col("frequency") ** 0.25
    score *= pl.when(pl.col("slot") == "subject").then(0.5).otherwise(1)
    best = counts.with_columns(score=score.round(6)).sort("set", -pl.col("score"), *_WORD)
    best = best.with_columns(rank=pl.int_range(pl.len()).over("set")).filter(
        pl.col("rank") < MOST_WORDS, pl.col("score") >= pl.max("score").over("set") / 25
    )
    return rows.select("row", "set", *_WORD).join(best, ["set", *_WORD])


def _examples(core: pl.DataFrame, fillers: pl.DataFrame) -> pl.DataFrame:
    """Take good sentences with the most typical arguments, each with another one."""
    ranks = fillers.group_by("row").agg(pl.min("rank"))
    rows = core.select("row", "set", "id", "passage", "goodness").join(ranks, "row", "left")
    score = pl.col("goodness") * 0.88 ** pl.col("rank").fill_null(MOST_WORDS + 2)
    rows = rows.sort("set", -score, "id").filter(
        pl.struct("set", "rank").is_first_distinct() | pl.col("rank").is_null()
    )
    rows = rows.unique(["set", "passage"], keep="first", maintain_order=True)
    rows = rows.filter(pl.int_range(pl.len()).over("set") < MOST_EXAMPLES)
    rows = rows.join(core.select("row", "text", "source"), "row", maintain_order="left")
    return rows.group_by("set").agg(examples="text", example_sources="source")


def sense_tables(
    senses: pl.DataFrame, vectors: Dense, space: UsageVectors, pairs: pl.DataFrame, verbs: pl.Series
) -> dict[str, pl.DataFrame]:
    """Return the tables of the graph. `pairs` has the known relations, and `verbs` the listed."""
    senses = senses.with_row_index("set").cast({"set": pl.Int64})
    listed = verbs.implode()
    pairs = pairs.filter(
        pl.col("verb1").is_in(listed),
        pl.col("verb2").is_in(listed),
        pl.col("relation").is_in(list(NEIGHBOURS)),
    )
    if named := space.is_fitted and len(pairs):
        found = related_verbs(space, vectors, senses["verb"], pairs, 6).filter(
            pl.col("score")
            >= pl.col("relation").replace_strict(_LEAST_SCORE, return_dtype=pl.Float64)
        )
    else:
        found = _used_alike(senses, vectors)
    found = _with_shared(_with_headwords(found, senses, vectors), senses)
    if named:
        # One fetches coffee and drinks it, so a shared argument backs only a pair that is known.
        known = pl.concat(
            pairs.select("relation", own=first, verb=second)
            for first, second in (("verb1", "verb2"), ("verb2", "verb1"))
        )
        is_known = pl.struct("relation", "own", "verb").is_in(known.to_struct().implode())
        found = found.with_columns(own=senses["verb"].gather(found["set"]))
        found = found.with_columns(pl.when(is_known).then("shared"))
    basis = pl.when(pl.col("shared").is_null()).then(pl.lit(INFERRED)).otherwise(pl.lit(SUPPORTED))
    # A shared argument speaks for the same sense of the other verb.
    score = pl.col("score") * (1 + 0.3 * pl.col("shared").is_not_null())
    found = found.with_columns(
        source=pl.lit(senses["name"].gather(found["set"])),
        target="verb",
        score=score.round(3),
        basis=basis if named else pl.lit(ALIKE),
    ).sort("set", -pl.col("score"), "verb")
    tables = {SENSE.name: senses, HAS_SENSE.name: senses.select(source="verb", target="name")}
    for relation, kind in NEIGHBOURS.items():
        is_among_best = pl.int_range(pl.len()).over("set") < _MOST_NEIGHBOURS[relation]
        tables[kind.name] = found.filter(relation=relation).filter(is_among_best)
    return tables


def _used_alike(senses: pl.DataFrame, vectors: Dense) -> pl.DataFrame:
    """Return `set, relation, verb, score` for the verbs that have a sense near each sense."""
    owners, most = senses["verb"].rle_id().to_numpy(), min(10, len(senses))
    found = []
    for sets in np.array_split(np.arange(len(senses)), len(senses) // 500 + 1):
        cosines = vectors[sets] @ vectors.T * (owners[sets, None] != owners)
        nearest = np.argpartition(-cosines, most - 1, axis=1)[:, :most]
        scores = np.take_along_axis(cosines, nearest, axis=1).ravel().astype(float).round(3)
        others = senses["verb"].gather(nearest.ravel())
        found.append(pl.DataFrame({"set": sets.repeat(most), "verb": others, "score": scores}))
    near = pl.concat(found).filter(pl.col("score") >= _LEAST_COSINE).group_by("set", "verb")
    return near.agg(pl.max("score")).with_columns(relation=pl.lit("similarity"))


def _with_headwords(found: pl.DataFrame, senses: pl.DataFrame, vectors: Dense) -> pl.DataFrame:
    """Name each related verb by the headword of its nearest sense: vraćati se for vratiti se."""
    theirs = senses.select("verb", "headword", "share", other="set")
    theirs = theirs.filter(pl.sum("share").over("verb", "headword") >= 0.1)
    rows = found.select("set", "verb").join(theirs, "verb")
    cosines = [np.zeros(0)]
    for part in rows.iter_slices(5_000):
        ends = (vectors[part[end].to_numpy()] for end in ("set", "other"))
        cosines.append(np.einsum("ij,ij->i", *ends).round(3))
    rows = rows.with_columns(cosine=np.concatenate(cosines)).sort("cosine", "share", "headword")
    nearest = rows.unique(["set", "verb"], keep="last").select("set", "verb", "headword")
    found = found.join(nearest, ["set", "verb"], "left")
    return found.with_columns(pl.col("headword").fill_null(pl.col("verb")))


def _with_shared(found: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Add the best argument that is typical both of the sense and of the other headword."""
    lists = ("words", "word_slots", "word_markers")
    words = senses.select("set", "headword", *lists).explode(*lists).drop_nulls().with_row_index()
    phrase = pl.concat_str("word_markers", "words", separator=" ").str.strip_chars()
    words = words.select("index", "set", "headword", shared=pl.col("word_slots") + ": " + phrase)
    # People do nearly everything, so a word that many headwords have in a slot shows nothing.
    spread = pl.col("headword").n_unique()
    words = words.filter(spread.over("shared") <= pl.max_horizontal(10, spread / 50))
    both = found.select("set", "headword").join(words.drop("headword"), "set")
    both = both.join(words, ["headword", "shared"], "semi").sort("index")
    best = both.unique(["set", "headword"], keep="first").drop("index")
    return found.join(best, ["set", "headword"], "left")
