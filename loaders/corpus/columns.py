"""A shard of any parsed format to a token table.

Only a blank line or a sentence tag ends a sentence, so a malformed one cannot shift its neighbours.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.tokens import ROLE, WORD_CLASS, Spans, TokenTable, to_codes
from verbgraph.loaders.corpus.faults import find_faults, truncated
from verbgraph.loaders.corpus.formats import GOLD, SENTENCE_ELEMENT, Layout
from verbgraph.loaders.corpus.lines import EXTRA, Places, collect_lines, scan_lines
from verbgraph.loaders.corpus.metadata import Describer
from verbgraph.loaders.corpus.quotes import Quoter, filter_sentences
from verbgraph.loaders.corpus.repairs import has_broken_words, number_words, rejoin_broken_words
from verbgraph.loaders.corpus.shards import Piece, Shard
from verbgraph.loaders.corpus.trees import clause_heads, content_headed, from_codes

_DETAIL = ("tag", "features", "label")
_NO_LEMMA = ("_", "<unknown>")
_OPENS_A_SENTENCE = r"^#\s*(sent|text|new)"


@dataclass(frozen=True)
class ParsedShard:
    table: TokenTable
    sentences: pl.DataFrame  # file, line, sentence: a row for each sentence in the table
    skipped: pl.DataFrame  # file, line, fault (a Fault's name): a row for each malformed one


def parse_shard(shard: Shard, pack: LanguagePack, detailed: bool = False) -> ParsedShard:
    layout, places = shard[0].layout, Places(shard)
    words, others, sentence = _split_lines(shard, detailed)
    if has_broken_words(words):
        words, others, sentence = _split_lines(rejoin_broken_words(shard), detailed)
    if "id" in words and words["number"].has_nulls():
        words = number_words(words)
    words = _with_positions(words)

    faults = find_faults(words, others.filter(~pl.col("is_break"), ~pl.col("is_comment")))
    if faults.height:
        words = filter_sentences(words, faults["sentence"], False)
    firsts = words.select("sentence", "row").filter(words["position"] == 1)
    sound, faulty = (set(table["sentence"].to_list()) for table in (firsts, faults))
    _refuse_truncation(shard, places, sentence, others, sound, faulty)
    quoter = Quoter(words, firsts, others, places, layout)
    describer = Describer(shard, quoter)
    tokens = _tokens(words, layout, pack, detailed)
    return ParsedShard(
        TokenTable(
            tokens,
            quoter.quote,
            cache(describer.documents),
            describer.metadata,
            lambda: clause_heads(tokens),
        ),
        places.of(firsts["row"]).with_columns(firsts["sentence"]),
        places.of(faults["row"]).with_columns(faults["fault"]),
    )


def _split_lines(shard: Shard, detailed: bool) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """Return the words, the other lines, and the number of every line's sentence."""
    layout = shard[0].layout
    lines = collect_lines(shard, _read_lines(shard, layout, detailed))
    is_word = lines["is_word"]
    # Most lines are words. Setting the others aside spares those the string tests.
    others = _classify(lines.select("row", "start", "one_column").filter(~is_word), layout)
    is_break = np.zeros(lines.height, np.uint32)
    is_break[others["row"].filter(others["is_break"]).to_numpy()] = 1
    sentence = pl.Series("sentence", np.cumsum(is_break, dtype=np.uint32))
    words = lines.drop("start", "one_column", "is_word").with_columns(sentence).filter(is_word)
    return words.rechunk(), others.with_columns(sentence.gather(others["row"])), sentence


def _read_lines(shard: Shard, layout: Layout, detailed: bool) -> pl.LazyFrame:
    names = [f"_{n}" if name == "_" else name for n, name in enumerate(layout.columns)]
    start = pl.col(names[0])
    filled = [n for n in names[1:] if n in ("form", "lemma", "pos", "head", "label", "misc", "id")]
    one_column = pl.all_horizontal(pl.col(filled).is_null())
    ragged = pl.any_horizontal(pl.col(names[0], *filled).is_null())

    def column(*choices: str) -> pl.Expr:
        return next((pl.col(name) for name in choices if name in names), pl.lit("_"))

    number = column("id").str.split("_").list.last() if layout.compound_ids else column("id")
    number = number.cast(pl.UInt32, strict=False)
    head, label, tag = pl.col("head"), pl.col("label"), column("tag", "pos").fill_null("_")
    # In vertical files the root has no head at all.
    is_root = head.is_in(["-", "-1"]) if layout.vertical else pl.lit(False)
    lines = scan_lines(shard, names)
    if names[-1] != "misc":  # an editor may leave spaces at the end of a line
        lines = lines.with_columns(pl.col(names[-1]).str.strip_chars_end(" "))
    return lines.with_columns(_gold_or(name) for name in names if GOLD + name in names).select(
        "form",
        "lemma",
        *([number.alias("number")] if "id" in names else []),
        *([pl.col("id"), head.alias("head_id")] if "id" in names[1:] else []),
        *([column("features").fill_null("_").alias("features")] if detailed else []),
        start=start,
        misc=column("misc"),
        head=pl.when(is_root).then(0).otherwise(head.cast(pl.UInt32, strict=False)),
        pos=column("pos", "tag").cast(pl.Categorical),
        tag=tag + " " + column("features").fill_null("_") if layout.letter_tags else tag,
        label=label,
        is_word=number.is_not_null() if names[0] == "id" else ~one_column,
        one_column=one_column,
        ragged=ragged | pl.col(EXTRA).is_not_null() if layout.exact else ragged,
        unparsed=(head == "_") | (label == "_"),
    )


def _gold_or(predicted: str) -> pl.Expr:
    # An empty gold head may be written 0 or -1, so the label tells whether there is one.
    gold = pl.col(GOLD + ("label" if predicted == "head" else predicted))
    chosen = pl.when(gold != "_", gold != "-").then(GOLD + predicted).otherwise(predicted)
    return chosen.alias(predicted)


def _classify(others: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    # Files joined with `cat` keep their byte order marks.
    others = others.with_columns(pl.col("start").str.strip_chars_start(" \r\ufeff").fill_null(""))
    start = pl.col("start")
    is_break = (start == "") & pl.col("one_column")
    is_comment = start.str.starts_with("#")
    if layout.vertical:
        is_break |= start.str.contains(rf"^</?{SENTENCE_ELEMENT}[\s>]")
        is_comment |= start.str.starts_with("<")
    return others.with_columns(is_break=is_break, is_comment=is_comment)


def _with_positions(words: pl.DataFrame) -> pl.DataFrame:
    """Add each word's true position in its sentence, and that sentence's length."""
    spans = Spans.of(words["sentence"])
    words = words.with_columns(position=spans.position + 1, length=spans.lengths.take(spans.place))
    return words if "number" in words else words.with_columns(number="position")


def _refuse_truncation(
    shard: Shard,
    places: Places,
    sentence: pl.Series,
    others: pl.DataFrame,
    sound: set[int],
    faulty: set[int],
) -> None:
    """Refuse a file that breaks off in a sentence: there is no telling how much is missing."""
    last_lines = [piece.line_ends - _ends_a_line(piece) for piece in shard]
    firsts, lasts = sentence[places.first_rows], sentence[places.first_rows + last_lines]
    comments = filter_sentences(others, lasts, True).filter(
        pl.col("start").str.contains(_OPENS_A_SENTENCE)
    )
    unfinished = faulty | set(comments["sentence"]) - sound
    for piece, last_line, first, last in zip(shard, last_lines, firsts, lasts, strict=True):
        # A file with no sound sentence at all is in the wrong format, and is reported as such.
        if last in unfinished and (
            piece.first_line > 1 or not sound.isdisjoint(range(first, last))
        ):
            raise truncated(piece.file, piece.first_line + last_line)


def _ends_a_line(piece: Piece) -> bool:
    return b"".join(chunk[-64:] for chunk in piece.chunks).rstrip(b" \t\r").endswith(b"\n")


def _tokens(
    words: pl.DataFrame, layout: Layout, pack: LanguagePack, detailed: bool
) -> pl.DataFrame:
    word_class = _translate(words["pos"], pack.word_classes.meaning, WORD_CLASS)
    # CoNLL-X's coarse tag is only a first letter.
    unknown = word_class.is_null().arg_true()
    finer = words["tag"].gather(unknown)
    word_class.scatter(unknown, _translate(finer, pack.word_classes.meaning, WORD_CLASS))
    lemma = pl.col("lemma").str.replace(r"-[a-z]$", "") if layout.lempos else pl.col("lemma")
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    tokens = words.select(
        "sentence",
        "form",
        lemma=pl.when(pl.all_horizontal(pl.col("lemma") != none for none in _NO_LEMMA)).then(lemma),
        word_class=word_class,
        head=pl.when(pl.col("head") > 0).then(row + pl.col("head") - pl.col("position")),
        role=_translate(words["label"], lambda label: pack.roles.meaning(label.lower()), ROLE),
    )
    tokens = content_headed(tokens, words["tag"], words["label"], pack)
    return tokens.hstack(words.select(_DETAIL)) if detailed else tokens


def _translate(labels: pl.Series, meaning: Callable[[str], str | None], kind: pl.Enum) -> pl.Series:
    """Look up each distinct label once."""
    labels = labels.cast(pl.Categorical)
    codes = labels.cat.physical().to_numpy()
    seen = pl.Series(np.flatnonzero(np.bincount(codes)), dtype=pl.UInt32)
    meanings = pl.Series([meaning(label) for label in seen.cat.to(labels.dtype)], dtype=kind)
    table = np.zeros(codes.max(initial=0) + 1, np.uint8)
    table[seen.to_numpy()] = to_codes(meanings)
    return from_codes(table.take(codes), kind)
