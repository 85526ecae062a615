"""CoNLL-U to token tables.

Only a blank line ends a sentence, so a malformed sentence cannot shift its neighbours.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from kg.lang import LanguagePack
from kg.tokens import SLOT, WORD_CLASS, TokenTable
from loaders.faults import Fault, truncated
from loaders.lines import EXTRA, Places, collect_lines, scan_lines
from loaders.shards import Piece, Shard

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_FIELDS = ("form", "lemma", "upos", "head", "deprel", "misc")
_MULTIWORD_OR_EMPTY_NODE = r"^[0-9]+[-.][0-9]+$"
_OPENS_A_SENTENCE = r"^#\s*(sent|text|new)"


@dataclass(frozen=True)
class ParsedShard:
    table: TokenTable
    sentences: pl.DataFrame  # file, line, sentence: a row for each sentence in the table
    skipped: pl.DataFrame  # file, line, fault (a Fault's name): a row for each malformed one


def parse_shard(shard: Shard, pack: LanguagePack) -> ParsedShard:
    places = Places(shard)
    lines = _read_lines(shard, pack)
    is_word = lines["number"].is_not_null()
    # Most lines are words. Setting the others aside spares those the string tests.
    others = _classify(lines.select("row", "id", "one_column").filter(~is_word))
    is_blank = np.zeros(lines.height, np.uint32)
    is_blank[others["row"].filter(others["is_blank"]).to_numpy()] = 1
    sentence = pl.Series("sentence", np.cumsum(is_blank, dtype=np.uint32))
    others = others.with_columns(sentence.gather(others["row"]))
    words = lines.drop("id", "one_column").with_columns(sentence).filter(is_word)

    faults = _faults(_with_positions(words), others)
    if faults.height:
        words = _within(words, faults["sentence"], False)
    firsts = words.select("sentence", "row").filter(words["number"] == 1)
    sound, faulty = (set(table["sentence"].to_list()) for table in (firsts, faults))
    _refuse_truncation(shard, places, sentence, others, sound, faulty)
    return ParsedShard(
        TokenTable(_tokens(words), partial(_quote, words, others, places)),
        places.of(firsts["row"]).with_columns(firsts["sentence"]),
        places.of(faults["row"]).with_columns(faults["fault"]),
    )


def _read_lines(shard: Shard, pack: LanguagePack) -> pl.DataFrame:
    lines = scan_lines(shard, _COLUMNS).select(
        "id",
        "form",
        "lemma",
        "misc",
        number=pl.col("id").cast(pl.UInt32, strict=False),
        head=pl.col("head").cast(pl.UInt32, strict=False),
        word_class=_translate("upos", pack.word_classes, WORD_CLASS),
        slot=_translate("deprel", pack.slots, SLOT),
        one_column=pl.all_horizontal(pl.col(_FIELDS).is_null()),
        ragged=pl.any_horizontal(pl.col(_FIELDS).is_null(), pl.col(EXTRA).is_not_null()),
        unparsed=(pl.col("head") == "_") | (pl.col("deprel") == "_"),
    )
    return collect_lines(shard, lines)


def _translate(column: str, labels: dict[str, list[str]], meanings: pl.Enum) -> pl.Expr:
    # For a handful of labels, plain comparisons are five times as fast as a lookup.
    meaning = pl.lit(None, meanings)
    for name, spellings in labels.items():
        fits = pl.any_horizontal(pl.col(column) == spelling for spelling in spellings)
        meaning = pl.when(fits).then(pl.lit(name, meanings)).otherwise(meaning)
    return meaning


def _classify(others: pl.DataFrame) -> pl.DataFrame:
    # Files joined with `cat` keep their byte order marks.
    start = pl.col("id").str.strip_chars_start(" \r\ufeff").fill_null("")
    return others.with_columns(start).with_columns(
        is_blank=(pl.col("id") == "") & pl.col("one_column"),
        is_comment=pl.col("id").str.starts_with("#"),
    )


def _with_positions(words: pl.DataFrame) -> pl.DataFrame:
    """Add each word's true position in its sentence, and that sentence's length."""
    lengths = words["sentence"].rle().struct.field("len").to_numpy()
    starts = np.cumsum(lengths, dtype=np.uint32) - lengths
    return words.with_columns(
        position=np.arange(1, words.height + 1, dtype=np.uint32) - np.repeat(starts, lengths),
        length=np.repeat(lengths, lengths),
    )


def _faults(words: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """Return the `sentence`, `row` and `fault` of each malformed sentence."""
    head, number = pl.col("head"), pl.col("number")
    in_words = {
        Fault.COLUMNS: pl.col("ragged"),
        Fault.ORDER: number != pl.col("position"),
        Fault.UNPARSED: pl.col("unparsed"),
        Fault.HEAD: head.is_null() | (head > pl.col("length")) | (head == number),
    }
    in_others = {
        Fault.NO_TABS: pl.col("one_column"),
        Fault.ID: ~pl.col("id").str.contains(_MULTIWORD_OR_EMPTY_NODE),
    }
    strangers = others.lazy().filter(~pl.col("is_blank"), ~pl.col("is_comment"))
    kinds = pl.Enum(list(Fault.__members__))
    found = pl.concat(
        lines.filter(pl.any_horizontal(tests.values())).select(
            "sentence",
            "row",
            fault=pl.coalesce(
                pl.when(test).then(pl.lit(fault.name, kinds)) for fault, test in tests.items()
            ),
        )
        for lines, tests in ((words.lazy(), in_words), (strangers, in_others))
    )
    ranked = found.sort("sentence", "fault", "row")
    return ranked.unique("sentence", keep="first", maintain_order=True).collect()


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
    comments = _within(others, lasts, True).filter(pl.col("id").str.contains(_OPENS_A_SENTENCE))
    unfinished = faulty | set(comments["sentence"]) - sound
    for piece, last_line, first, last in zip(shard, last_lines, firsts, lasts, strict=True):
        # A file with no sound sentence at all is in the wrong format, and is reported as such.
        if last in unfinished and (
            piece.first_line > 1 or not sound.isdisjoint(range(first, last))
        ):
            raise truncated(piece.file.name, piece.first_line + last_line)


def _ends_a_line(piece: Piece) -> bool:
    return b"".join(chunk[-64:] for chunk in piece.chunks).rstrip(b" \t\r").endswith(b"\n")


def _tokens(words: pl.DataFrame) -> pl.DataFrame:
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    return words.select(
        "sentence",
        "form",
        "word_class",
        "slot",
        lemma=pl.when(pl.col("lemma") != "_").then("lemma"),
        head=pl.when(pl.col("head") > 0).then(row + pl.col("head") - pl.col("number")),
    )


def _quote(
    words: pl.DataFrame, others: pl.DataFrame, places: Places, sentences: pl.Series
) -> pl.DataFrame:
    """Take a sentence's text from its `# text` comment, or else spell it from its words."""
    glued = pl.col("misc").str.contains("SpaceAfter=No", literal=True)
    spaced = pl.when(glued).then("form").otherwise(pl.col("form") + " ")
    spelled = (
        _within(words.select("sentence", "row", "form", "misc"), sentences, True)
        .group_by("sentence")
        .agg(pl.col("row").first(), spelled=spaced.str.join().str.strip_chars_end())
    )
    # A tab splits a comment into columns; such a comment is left unused rather than cut.
    comments = _within(others, sentences, True).filter("is_comment", "one_column")
    given = comments.group_by("sentence").agg(
        pl.col("id").str.extract(rf"^#\s*{key}\s*=\s*(.*\S)").drop_nulls().last().alias(key)
        for key in ("sent_id", "text")
    )
    quoted = spelled.hstack(places.of(spelled["row"])).join(given, on="sentence", how="left")
    place = pl.format("{}:{}", "file", "line")
    return quoted.select(
        "sentence",
        text=pl.coalesce("text", "spelled").str.normalize("NFC"),
        source=pl.coalesce(pl.format("{} ({})", place, "sent_id"), place),
    )


def _within(lines: pl.DataFrame, sentences: pl.Series, wanted: bool) -> pl.DataFrame:
    return lines.filter(pl.col("sentence").is_in(sentences.implode()) == wanted)
