"""Deciding whether a corpus is fit to build from, as early as the evidence allows."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import polars as pl

from verbgraph.corpus.language import (
    OTHER_LANGUAGE,
    common_word_counts,
    neighbour_note,
    refuse_foreign_words,
)
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.relations.counts import SLOTS
from verbgraph.kg.words.tokens import folded
from verbgraph.kg.words.whitelists import is_infinitive
from verbgraph.loaders.corpus.columns import ParsedShard
from verbgraph.loaders.corpus.faults import PARSE_FIRST, Fault

_ALWAYS_FEW = 10  # this many malformed sentences are allowed, if they are at most half
_SURELY_MANY = 1_000  # this many stop the build at once, if they are also the majority
_NOTED_SENTENCES = 20
# Parsed Croatian has 80% or more, lemmatiser errors included, and English or German under 1%.
_MIN_INFINITIVE_SHARE = 0.3
_VERBS_TO_JUDGE_A_FILE = 50
_SENTENCES_TO_JUDGE_A_FILE = 100
_WORDS_SAMPLED = 10_000

Tally = Counter[str]


def tally_files(parsed: ParsedShard, pack: LanguagePack) -> pl.DataFrame:
    """Return `file, figure, count`: the counts by which a `Vetting` judges each file."""
    tokens, sentences = parsed.table.tokens, parsed.sentences
    # The opening of a file's part shows its language and its labels as well as all would.
    firsts = sentences.unique("file", keep="first", maintain_order=True)
    starts = tokens["sentence"].search_sorted(firsts["sentence"])
    ends = starts.shift(-1, fill_value=len(tokens))
    rows = firsts.select(
        "file", row=pl.int_ranges(starts, ends.clip(upper_bound=starts + _WORDS_SAMPLED))
    )
    rows = rows.explode("row")
    sample = tokens.select("form", "lemma", "word_class", "role")[rows["row"]].with_columns(
        rows["file"]
    )
    is_verb = pl.col("word_class") == "verb"
    tables = (
        sentences.group_by("file").agg(sentences=pl.len()),
        parsed.skipped.group_by("file").agg(skipped=pl.len()),
        sample.group_by("file").agg(
            verbs=is_verb.sum(),
            lemmas=(is_verb & pl.col("lemma").is_not_null()).sum(),
            infinitives=(is_verb & is_infinitive(folded("lemma"), pack)).sum(),
            arguments=pl.col("role").is_in(SLOTS).sum(),
            **common_word_counts(pl.col("form"), pack),
        ),
    )
    return pl.concat(
        table.unpivot(index="file", variable_name="figure", value_name="count") for table in tables
    )


class Vetting:
    """Judges each file by itself too, so that one bad file cannot hide in a large corpus."""

    def __init__(
        self, pack: LanguagePack, max_malformed: float, reporter: Reporter, list_all: bool = False
    ) -> None:
        self._pack = pack
        self._tolerance = max_malformed / 100
        self._reporter = reporter
        self._list_all = list_all
        self._files: defaultdict[str, Tally] = defaultdict(Counter)
        self._skipped: list[pl.DataFrame] = []
        self.total: Tally = Counter()

    def add(self, tallies: pl.DataFrame, skipped: pl.DataFrame) -> None:
        self._skipped.append(skipped)
        if self._list_all:
            self._note(skipped)
        for file, figure, count in tallies.iter_rows():
            self.total[figure] += count
            self._files[file][figure] += count
        for file in tallies["file"].unique().sort():
            tally = self._files[file]
            if tally["skipped"] > max(_SURELY_MANY, tally["sentences"]):
                self._refuse_malformed(tally, file)
            if tally["verbs"] >= _VERBS_TO_JUDGE_A_FILE:
                self._refuse_foreign(tally, file)

    def finish(self, files: Sequence[str]) -> pl.DataFrame:
        """Raise what is wrong with the corpus, or return the skipped `file, line, cause`."""
        corpus = files[0] if len(files) == 1 else "The corpus"
        for file, tally in sorted(self._files.items()):
            self._refuse_malformed(tally, file)
            if tally["sentences"] >= _SENTENCES_TO_JUDGE_A_FILE:
                self._refuse_unlabelled(tally, file)
        self._refuse_malformed(self.total, None)
        if not self.total["sentences"]:
            raise InputError(f"{corpus} is empty: it has no sentence.", "Give a corpus with text.")
        if self.total["verbs"]:
            self._refuse_foreign(self.total, corpus)
        self._refuse_unlabelled(self.total, corpus)

        whole = {corpus: self.total}
        notes = (neighbour_note(n, at, self._pack) for at, n in (whole | self._files).items())
        if note := next(filter(None, notes), None):
            self._reporter.note(note)
        if empty := [file for file in files if file not in self._files]:
            self._reporter.note(f"{len(empty):,} file(s) have no sentence, such as {empty[0]}.")
        skipped = pl.concat(self._skipped).sort("file", "line")
        if not self._list_all:
            self._note(skipped.head(_NOTED_SENTENCES))
            if (more := len(skipped) - _NOTED_SENTENCES) > 0:
                self._reporter.note(f"Skipped {more:,} more; `list_skipped=True` names them all.")
        causes = {fault.name: fault.cause for fault in Fault}
        return skipped.select(
            "file", "line", cause=pl.col("fault").replace_strict(causes, return_dtype=pl.String)
        )

    def _note(self, skipped: pl.DataFrame) -> None:
        for file, line, fault in skipped.iter_rows():
            self._reporter.note(f"{file}:{line}: skipped a sentence: {Fault[fault].cause}.")

    def _refuse_unlabelled(self, tally: Tally, where: str) -> None:
        remedy = "Give tags and labels of a scheme that the pack maps, such as UD. "
        if not tally["verbs"]:
            raise InputError(
                f"{where} has no word tagged VERB, or as a verb.", remedy + PARSE_FIRST
            )
        if not tally["arguments"]:
            raise InputError(f"{where} has no subject or object.", remedy + PARSE_FIRST)

    def _refuse_malformed(self, tally: Tally, file: str | None) -> None:
        read = tally["sentences"] + tally["skipped"]
        few = min(_ALWAYS_FEW, read // 2) if self._tolerance else 0
        if tally["skipped"] <= max(few, self._tolerance * read):
            return
        skipped = pl.concat(self._skipped).sort("file", "line")
        skipped = skipped.filter(file=file) if file else skipped
        commonest = skipped["fault"].mode().sort()[0]
        name, line, _ = skipped.filter(fault=commonest).row(0)
        fault = Fault[commonest]
        raise InputError(
            f"{name}:{line}: {fault.cause}. {tally['skipped']:,} of {read:,} sentences read from "
            f"{'this file' if file else 'the corpus'} are malformed, which is too many to skip.",
            fault.remedy + (" Or raise `max_malformed=`." if tally["sentences"] else ""),
        )

    def _refuse_foreign(self, tally: Tally, where: str) -> None:
        pack = self._pack
        if not tally["lemmas"]:
            raise InputError(f"{where} is not lemmatised: its verbs have _ as lemma.", PARSE_FIRST)
        share = tally["infinitives"] / tally["verbs"]
        if pack.infinitive_endings and share < _MIN_INFINITIVE_SHARE:
            endings = " or ".join(f"-{ending}" for ending in pack.infinitive_endings)
            raise InputError(
                f"{where} does not look like lemmatised {pack.name}: only {share:.0%} of its "
                f"verbs have a lemma in {endings}.",
                OTHER_LANGUAGE,
            )
        refuse_foreign_words(tally, where, pack)
