"""The table of uses, as the steps of a build read it: all of it in order, or a sample by verb."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import polars as pl

from verbgraph.kg.schema.usage import SAMPLED_USES
from verbgraph.kg.usage.arguments import VERBS
from verbgraph.kg.usage.collocations import COLLOCATION
from verbgraph.kg.usage.counts import code_table
from verbgraph.kg.usage.examples import goodness
from verbgraph.kg.usage.frames import with_frames
from verbgraph.kg.usage.spill import Spill
from verbgraph.kg.usage.words import as_words, kind_of, listed_verb, vocabulary
from verbgraph.kg.words.counters import Counts, Tables, tally
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.kg.words.tokens import folded

_ROWS_AT_ONCE = 400_000
_POSSIBLE_IDS = 2.0**64
_LONGEST_TEXT = 1_000
_COMMON_PER_MILLION = 5


class UseTables(NamedTuple):
    """Uses of verbs and their dependents. Only a sample has the columns marked *.

    `uses`:
        id          a hash of its file, line, sentence and position
        verb        its listed lemma, or else its lemma in lower case
        word_class  verb, which a passive participle is too, or auxiliary
        form, tag, features, label, role  as in the token table
        head        its head's lemma; `head_use` is that word's id, if it is a use too
        reflexive   its reflexive marker, such as se, or null
        passive     whether its subject is what the active has as its object
        position    of the verb in its sentence, from 0; `letters` is the same in letters
        sentence    the sentence's id; `place` counts the sentences of a shard
        passage     a hash that the copies of a repeated sentence share
        document    the document's id
        part        the name of its subcorpus
        * frame     see `frames`
        * near      the content lemmas within three tokens
        * text, source, goodness  its sentence, where that is, and how good an example it is

    `dependents`, which are all but punctuation, and the nouns that are coordinated with one:
        id, verb    of the use
        slot        one of `SLOTS`, "reflexive", or null
        marker      its preposition or conjunction, or ""
        case        its case where the slot leaves that open, or ""
        word        its lemma, spelled like `verb`; `kind` is noun, verb, other or null
        word_class, label, role  as in the token table, but a conjunct has its first one's function
        * name      whether the corpus has the word mostly as a proper name
    """

    uses: pl.DataFrame
    dependents: pl.DataFrame


class Uses:
    """What `UseCounter` made of a corpus. The sample is drawn once, when a step first asks."""

    def __init__(
        self,
        counts: Counts,
        lexicon: Lexicon,
        parts: Mapping[str, str],
        scratch: Path,
        most: int = SAMPLED_USES,
    ) -> None:
        """`parts` renames the counter's parts. `scratch` is a folder for temporary files."""
        self.lexicon = lexicon
        self._counts, self._parts, self._most = counts, dict(parts), most
        self._scratch = TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True)
        self._temporary = Path(self._scratch.name)
        # The files that steps put here become the resource's concordance.
        self.folder = self._temporary / "concordance"
        self.folder.mkdir()

    @cached_property
    def verbs(self) -> pl.DataFrame:
        """`verb, word_class, frequency` of the verbs that are sampled, sorted."""
        verbs = self._spellings.filter(kind="verb").group_by("word_class", verb="word")
        listed = self.lexicon.rarer_verbs
        enough = pl.sum("frequency").over("verb") >= listed.min_frequency
        if self.lexicon.sampled_share < 1:
            enough |= pl.col("verb").is_in(listed.words["lemma"].implode())
        found = verbs.agg(frequency=pl.sum("count")).filter(enough)
        return found.select("verb", "word_class", "frequency").sort("verb", "word_class")

    @cached_property
    def words(self) -> pl.DataFrame:
        """`word, kind, frequency, name` of every content word."""
        return vocabulary(self._spellings)

    @cached_property
    def function_words(self) -> pl.Series:
        """The words that fill slots mostly as pronouns or the like, and only at times as nouns."""
        if not (tallies := list(self.tallies())):
            return pl.Series("word", [], pl.String)
        rows, count = pl.concat(tallies), pl.col("count")
        totals = rows.group_by("word").agg(count.sum(), content=(count * pl.col("content")).sum())
        return totals.filter(pl.col("content") * 2 <= count).collect(engine="streaming")["word"]

    @cached_property
    def parts(self) -> pl.DataFrame:
        """`part, tokens`, sorted."""
        sizes = self._counts.scan("size").with_columns(self._part()).group_by("part")
        return sizes.agg(pl.sum("tokens")).sort("part").collect()

    def words_in(self, parts: pl.Series) -> pl.DataFrame:
        """Return `part, word, kind, word_class, count` for these parts."""
        rows = self._counts.scan("words").with_columns(self._part())
        rows = rows.filter(pl.col("part").is_in(parts.implode()))
        counted = rows.group_by("part", "lemma", "word_class").agg(pl.sum("count"))
        return as_words(counted.collect(engine="streaming"), self.lexicon).drop("lemma")

    def shards(self) -> Iterator[UseTables]:
        """Yield all uses, a shard at a time. Within a shard they are in the corpus's order."""
        for tables in self._counts.shards():
            uses, dependents = self._resolved(tables)
            yield UseTables(uses.drop("near", "at"), dependents.drop("use"))

    def samples(self) -> Iterator[UseTables]:
        """Yield the uses with each verb's lowest ids, in batches of whole verbs, sorted."""
        for bucket in self._sampled_buckets:
            files = (self._temporary / f"{name}.{bucket}" for name in UseTables._fields)
            yield UseTables(*(pl.read_parquet(path, glob=False) for path in files))

    def tallies(self) -> Iterator[pl.LazyFrame]:
        """Yield for each batch of `samples` how many of all uses have each `COLLOCATION`.

        The rows have a `part`, whether the word is a `content` word there, and a `count`. Equal
        rows are yet to be added up.
        """
        return (self._spill.scan("tallies", bucket) for bucket in self._sampled_buckets)

    def quote(self, sentences: pl.Series) -> pl.DataFrame:
        """Return `sentence, text, source` for the ids of sentences."""
        rows = self._counts.scan("sentences").filter(pl.col("key").is_in(sentences.implode()))
        return rows.select("text", "source", sentence="key").collect().unique("sentence")

    @cached_property
    def _spellings(self) -> pl.DataFrame:
        words = self._counts.scan("words").group_by("lemma", "word_class")
        counted = words.agg(pl.sum("count", "capitals")).collect(engine="streaming")
        return as_words(counted, self.lexicon)

    @cached_property
    def _has_cases(self) -> bool:
        """In English or French only pronouns have a case, and it would only split the frames."""
        nouns, marked = self._counts.scan("cases").cast(pl.Int64).sum().collect().row(0)
        return bool(marked >= nouns * 0.2)

    def _part(self) -> pl.Expr:
        return pl.col("part").replace(self._parts)

    def _resolved(self, tables: Tables) -> UseTables:
        """Put ids in the place of a shard's row numbers, and listed lemmas in that of spellings."""
        uses, dependents = tables["uses"], tables["dependents"]
        sentences = tables["sentences"].select(
            "place", "passage", "document", self._part(), sentence="key"
        )
        uses = uses.rename({"sentence": "at"}).hstack(sentences[uses["sentence"]])
        uses = uses.with_columns(
            listed_verb("verb", self.lexicon), head_use=pl.col("id").gather("head_use")
        )
        verbal = dependents["word_class"].is_in(VERBS).arg_true()
        verbs = dependents[verbal].select(listed_verb("word", self.lexicon)).to_series()
        dependents = dependents.hstack(uses.select("id", "verb")[dependents["use"]]).with_columns(
            dependents["word"].clone().scatter(verbal, verbs),
            kind=kind_of(pl.col("word_class")),
            case=pl.col("case") if self._has_cases else pl.lit(""),
        )
        return UseTables(uses, dependents)

    @cached_property
    def _buckets(self) -> pl.DataFrame:
        """Give each verb the bucket that it is sorted into, and a `limit` for its sampled ids.

        Ids are uniform, so the limit lets through enough uses, and few more.
        """
        frequency, enough = pl.col("frequency"), self._most + 7 * self._most**0.5 + 20
        weight = frequency.clip(upper_bound=self._most) + frequency // 20
        return self.verbs.with_columns(
            limit=_POSSIBLE_IDS * enough / frequency, bucket=weight.cum_sum() // _ROWS_AT_ONCE
        ).select("verb", "word_class", "limit", pl.col("bucket").first().over("verb"))

    @cached_property
    def _spill(self) -> Spill:
        """Sort every shard's rows into their verbs' buckets, in one pass."""
        least = max(2, self.lexicon.sampled_tokens * _COMMON_PER_MILLION / 1e6)
        common = self._spellings.filter(pl.sum("count").over("word") >= least)
        is_common = code_table(common["lemma"])
        routed = (self._into_buckets(tables, is_common) for tables in self._counts.shards())
        return Spill(self._temporary / "spill", routed, most_rows=5 * _ROWS_AT_ONCE)

    def _into_buckets(self, tables: Tables, is_common: np.ndarray) -> Tables:
        """Return a shard's uses that are likely to be sampled, and the tallies of all its uses."""
        uses, dependents = self._resolved(tables)
        uses = uses.join(self._buckets, ["verb", "word_class"], "left", maintain_order="left")
        uses = uses.with_columns(likely=(pl.col("id") <= pl.col("limit")).fill_null(False))
        of_use = uses.select("bucket", "part", "likely", of_verb=pl.col("word_class") == "verb")
        dependents = dependents.hstack(of_use[dependents["use"]])
        filling = dependents.filter("of_verb", pl.col("slot", "bucket").is_not_null())
        # A use counts once for a collocation, so that a count is a number of lines.
        filling = filling.group_by("use", *COLLOCATION[1:]).agg(
            pl.first("verb", "bucket", "part"), content=pl.col("kind").is_not_null().any()
        )

        sentences, content = tables["sentences"], tables["content"]
        rare = content["sentence"].to_numpy()[~is_common[content["code"].to_numpy()]]
        quotes = sentences.select(
            "text", "source", rare=np.bincount(rare, minlength=len(sentences))
        )
        uses = uses.filter("likely").drop("likely", "limit")
        uses = _cropped(uses.hstack(quotes[uses["at"]]).drop("at"))
        dependents = dependents.with_row_index("order").filter("likely")
        return {
            "uses": uses,
            "dependents": dependents.drop("use", "part", "likely", "of_verb"),
            "tallies": tally(filling.drop("use")),
        }

    @cached_property
    def _sampled_buckets(self) -> list[int]:
        """Draw each bucket's sample and store it."""
        buckets = self._buckets["bucket"].unique().sort().to_list()
        names = self.words.filter("name").select("word", "kind", "name")
        for bucket in buckets:
            uses = self._spill.scan("uses", bucket).collect()
            # Only the keys are sorted, so that the wide rows are moved once.
            keys = uses.select("verb", "id", "word_class").with_row_index("row")
            keys = keys.unique("id").sort("verb", "id")
            keys = keys.filter(pl.int_range(pl.len()).over("verb", "word_class") < self._most)
            uses = uses[keys["row"]]
            dependents = (
                self._spill.scan("dependents", bucket)
                .join(uses.lazy().select("id").with_row_index("use"), on="id")
                .join(names.lazy(), on=["word", "kind"], how="left")
                .with_columns(pl.col("name").fill_null(False))
                .sort("use", "order")
                .drop("use", "order")
                .collect()
            )
            self._spill.forget("uses", bucket)
            self._spill.forget("dependents", bucket)
            uses = with_frames(uses, dependents).with_columns(
                near=folded("near").str.split("\t").list.filter(pl.element() != ""),
                goodness=_goodness_of(uses),
            )
            for name, table in UseTables(uses.drop("rare"), dependents)._asdict().items():
                path = self._temporary / f"{name}.{bucket}"
                table.write_parquet(path, compression="lz4", statistics=False)
        return buckets


def _goodness_of(uses: pl.DataFrame) -> pl.Series:
    """Score each sentence once, however many verbs it has."""
    quotes = uses.select("text", "rare", key=pl.col("text").hash() + pl.col("rare").cast(pl.UInt64))
    scores = quotes.unique("key").select("key", goodness=goodness(pl.col("text"), pl.col("rare")))
    return quotes.select("key").join(scores, "key", "left", maintain_order="left")["goodness"]


def _cropped(uses: pl.DataFrame) -> pl.DataFrame:
    """Keep only the text around the verb where a "sentence" is a whole page."""
    text, letters = pl.col("text"), pl.col("letters")
    is_long = text.str.len_bytes() > 2 * _LONGEST_TEXT
    if not uses.select(is_long.any()).item():
        return uses
    # Nearly every token before the verb is followed by a space.
    start = (letters.cast(pl.Int64) + pl.col("position") - _LONGEST_TEXT // 2).clip(0)
    start = pl.min_horizontal(start, (text.str.len_chars().cast(pl.Int64) - _LONGEST_TEXT).clip(0))
    skipped = text.str.head(start).str.replace_all(" ", "", literal=True).str.len_chars()
    cropped = uses.filter(is_long).with_columns(
        text=text.str.slice(start, _LONGEST_TEXT),
        letters=(letters.cast(pl.Int64) - skipped).clip(0).cast(pl.UInt32),
    )
    return pl.concat([uses.filter(~is_long), cropped])
