"""What the sentence around a time says of it: what it modifies, by which preposition, and when."""

import polars as pl

from verbgraph.kg.times.fields import DURATION
from verbgraph.kg.times.grammar import TimeGrammar
from verbgraph.kg.times.tenses import tenses

PAST, PRESENT, FUTURE = "past", "present", "future"

_MOST_STEPS_TO_A_CLAUSE = 8


def with_syntax(times: pl.DataFrame, words: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Add `top`, `governor`, `signal`, `tense`, `direct` and `reports`, which `Mention` explains.

    Also add whether the governor `plans` something, and the row of that `plan`, if it is a noun.
    `times` has the rows of each time's `first` and `last` word, and `words` is marked with `time`.
    """
    words = words.select(
        *("sentence", "head", "role", "word_class", "time", "time_type"),
        features=pl.col("features").fill_null(""),
        word=pl.col("form").str.to_lowercase().str.normalize("NFC"),
        lemma=pl.col("lemma").str.to_lowercase(),
    ).with_row_index("row")
    times = _with_heads(times, words)
    signals = {w: name for name, listed in grammar.file.signals.items() for w in listed.split()}
    times = times.with_columns(preposition=_prepositions(times, words, list(signals)))
    signal = pl.col("preposition").replace_strict(
        signals | {"": "AT"}, default=None, return_dtype=pl.String
    )
    # "Two days before the fire" is a distance, and not how long something lasts.
    following = words.select(pl.col("word").shift(-1)).to_series().gather(times["last"])
    is_distance = (
        (pl.col("preposition") == "")
        & (words["time_type"].gather(times["first"]) == DURATION)
        & following.is_in([w for w, name in signals.items() if name in ("BEFORE", "AFTER")])
    )
    signal = pl.when(is_distance).then(None).otherwise(signal)
    reports = words["lemma"].gather(times["governor"]).is_in(grammar.file.tense.reports.split())
    return _with_tense(times.with_columns(signal=signal, reports=reports), words, grammar)


def _with_heads(times: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    own = times.select("first", "last", row=pl.int_ranges("first", pl.col("last") + 1))
    own = own.with_row_index("number").explode("row").drop_nulls("row")
    own = own.hstack(words.select("head", "word_class")[own["row"]])
    leaves = ~pl.col("head").is_between("first", "last").fill_null(False)
    is_word = pl.col("word_class").ne_missing("punctuation")
    tops = own.group_by("number", maintain_order=True).agg(
        top=pl.col("row").sort_by(leaves, is_word, "row").last().cast(pl.UInt32)
    )
    # The second date of a range hangs on the first, and dates what the first one dates.
    # A time also hangs on its preposition where that is tagged as a conjunction, as "since" is.
    is_passed = words["time"].is_not_null() | (words["word_class"] == "conjunction")
    governor = words["head"].gather(tops["top"])
    for _ in range(_MOST_STEPS_TO_A_CLAUSE):
        climbs = is_passed.gather(governor).fill_null(False)
        governor = words["head"].gather(governor).zip_with(climbs, governor)
    return times.with_columns(tops["top"], governor=governor)


def _prepositions(times: pl.DataFrame, words: pl.DataFrame, listed: list[str]) -> pl.Series:
    """Take the preposition just before a time, or else the one that hangs on it, or else ""."""
    before = words[times.select(pl.col("first").clip(1) - 1).to_series()]
    is_adjacent = (before["word_class"] == "adposition") | before["word"].is_in(listed)
    is_adjacent &= before["time"].is_null() & (before["sentence"] == times["sentence"])
    hanging = words.filter(pl.col("role") == "preposition", pl.col("time").is_null())
    hanging = hanging.unique("head", keep="first").select(top="head", word="word")
    in_tree = times.join(hanging, on="top", how="left", maintain_order="left")["word"]
    return before["word"].zip_with(is_adjacent.fill_null(False), in_tree).fill_null("")


def _with_tense(times: pl.DataFrame, words: pl.DataFrame, grammar: TimeGrammar) -> pl.DataFrame:
    """Climb from each time to the first word that has a tense, or that plans what is below it."""
    listed = grammar.file.tense
    plans = grammar.forms(listed.plans)
    clauses = words.select(
        "head",
        tense=_tenses(words, grammar),
        plans=pl.col("word").is_in(plans) | pl.col("lemma").is_in(plans).fill_null(False),
        infinitive=pl.col("features").str.contains("VerbForm=Inf"),
        participle=pl.col("features").str.contains("Tense=Past.*VerbForm=Part")
        & ~pl.col("row").is_in(pl.col("head").filter(pl.col("role") == "auxiliary").implode()),
    )
    state = times.select(
        at=pl.coalesce("governor", "top"),
        ahead=pl.col("preposition").is_in(listed.planned_for.split()),
        tense=pl.lit(None, pl.String),
        direct=pl.lit(True),
    )
    for _ in range(_MOST_STEPS_TO_A_CLAUSE):
        here = clauses[state["at"]]
        planned = pl.when(pl.col("ahead") & here["plans"]).then(pl.lit(FUTURE))
        state = state.with_columns(tense=pl.coalesce("tense", planned, here["tense"])).with_columns(
            at=here["head"],
            ahead=pl.col("ahead") | here["infinitive"],
            direct=pl.col("direct") & (pl.col("tense").is_not_null() | here["infinitive"]),
        )
    # In "a law passed in May will stay", the participle dates May, and not the clause around it.
    own = clauses[times["governor"]]
    is_done = (own["participle"] & own["tense"].is_null() & ~own["plans"]).fill_null(False)
    is_object = (words["role"].gather(times["top"]) == "object").fill_null(False)
    is_since = pl.col("preposition").is_in(listed.since.split())
    # What is planned is the verb's object, or else its subject, as in a reflexive passive.
    nouns = words.filter(pl.col("role").is_in(["object", "subject"]))
    objects = nouns.sort(pl.col("role") == "subject", "row").unique("head", keep="first")
    plan = times.join(
        objects, left_on="governor", right_on="head", how="left", maintain_order="left"
    )
    return times.with_columns(
        plans=own["plans"] & ~own["infinitive"] & own["tense"].ne_missing(FUTURE),
        plan=plan["row"],
        tense=pl.when(is_since | is_done).then(pl.lit(PAST)).otherwise(state["tense"]),
        direct=is_since | ((state["direct"].fill_null(False) | is_done) & ~is_object),
    )


def _tenses(words: pl.DataFrame, grammar: TimeGrammar) -> pl.Series:
    """Give each word that heads a finite clause its tense."""
    is_auxiliary = (pl.col("role") == "auxiliary") | (
        (pl.col("word_class") == "auxiliary") & pl.col("role").is_null()
    )
    below = words.filter(is_auxiliary).group_by(row="head").agg(below=pl.col("word").str.join(" "))
    words = words.join(below, on="row", how="left", maintain_order="left")
    found = tenses(words["below"].fill_null(""), words["features"], grammar.file.tense.rules)
    # A Slavic past participle is a past tense even where its auxiliary is left out.
    is_finite = pl.col("below").is_not_null() | pl.col("features").str.contains("=Fin|Voice=Act")
    # A tagger often takes the participle that opens a sentence for a name.
    heads_clause = is_finite & pl.col("word_class").ne_missing("name")
    plain = found.replace({"pluperfect": PAST, "prospective": FUTURE})
    return words.select(pl.when(heads_clause).then(plain)).to_series()
