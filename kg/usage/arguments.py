"""Reading from the tree each use of a verb, and the slot that each of its dependents fills."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.labels import Labels
from verbgraph.kg.schema.usage import SLOTS
from verbgraph.kg.usage.morphology import TagFeatures, with_morphology
from verbgraph.kg.words.tokens import NOUNS, WORD_CLASS, as_written, fold, is_one_of

VERBS = ("verb", "auxiliary")
REFLEXIVE = "reflexive"
SLOT = pl.Enum([*SLOTS, REFLEXIVE])

_NOMINALS = (*NOUNS, "pronoun", "number", "determiner", "adjective")
# Taggers confuse these, and a passive turns one into another, so they tell nothing of an object.
_CORE_CASES = ("Nom", "Acc", "Abs", "Erg", "Voc")
_NONFINITE = ("Inf", "Ger", "Sup")
_ARGUMENTS = ("subject", "object", "indirect", "prepositional", "modifier")
# ClearNLP and TIGER hang each conjunct on the one before. Six doublings reach back over 64 words.
_DOUBLINGS = 6

Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Grammar:
    """What reading the uses needs to know of a language pack."""

    reflexive: str | None
    markers: tuple[str, ...]
    tag_features: TagFeatures
    word_classes: Labels
    infinitive_endings: tuple[str, ...]
    marked_objects: bool

    @classmethod
    def of(cls, pack: LanguagePack) -> "Grammar":
        markers, endings = tuple(pack.markers), tuple(pack.infinitive_endings)
        features, classes = tuple(pack.tag_features), pack.word_classes
        return cls(pack.reflexive, markers, features, classes, endings, pack.marked_objects)


def with_names(tokens: pl.DataFrame, grammar: Grammar) -> pl.DataFrame:
    """Take a noun for a name also where only its finer tag says so."""
    is_noun = pl.col("word_class") == "noun"
    tags = tokens.select(pl.col("tag").filter(is_noun).unique())["tag"]
    naming = [tag for tag in tags if grammar.word_classes.meaning(tag) == "name"]
    name = pl.when(is_noun, pl.col("tag").is_in(naming)).then(pl.lit("name", WORD_CLASS))
    return tokens.with_columns(word_class=name.otherwise("word_class"))


def with_participles(tokens: pl.DataFrame, grammar: Grammar) -> pl.DataFrame:
    """Take a passive participle for a verb, though Croatian taggers call it an adjective.

    It needs its verb as its lemma. Before its noun, as in "donesena odluka", it stays an adjective.
    """
    is_infinitive = (pl.col("lemma").str.ends_with(end) for end in grammar.infinitive_endings)
    words = tokens.select("lemma", "tag", "features", "head").with_row_index("row")
    words = words.filter(tokens["word_class"] == "adjective")
    words = words.filter(pl.any_horizontal(False, *is_infinitive))
    before_noun = tokens["word_class"].gather(words["head"]).is_in(NOUNS)
    before_noun &= words["head"] > words["row"]
    words = with_morphology(words.filter(~before_noun.fill_null(False)), grammar.tag_features)
    rows = words.filter(Voice="Pass")["row"]
    return tokens.with_columns(tokens["word_class"].clone().scatter(rows, "verb"))


def read_arguments(tokens: pl.DataFrame, grammar: Grammar) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the uses, each with its `row` in the token table, and their dependents.

    A dependent's `use`, and a use's `head_use`, is a row of the first table.
    """
    tree = _Tree(tokens, grammar)
    verbs = np.flatnonzero(tree.is_use[:-1])
    use_at = pl.Series(np.cumsum(tree.is_use, dtype=np.uint32) - 1)
    use_at = use_at.set(pl.Series(~tree.is_use), None)
    rows = np.flatnonzero(tree.is_use[tree.head] & ~tree.has("word_class", "punctuation"))
    dependents = _dependents(tree, rows, grammar).with_columns(use=use_at.gather(tree.head[rows]))

    reflexives = dependents.filter(slot=REFLEXIVE).unique("use", keep="first")
    marker = pl.lit(grammar.reflexive) if grammar.reflexive else pl.col("word")
    reflexives = reflexives.select("use", marker=marker if len(reflexives) else "word")
    label, labels = pl.col("label"), dependents["label"].unique()
    subjects, auxiliaries = (
        labels.filter(labels.str.contains(pattern)) for pattern in ("(?i)subj|^sb$", "^aux.*pass")
    )
    turned = (pl.col("role") == "object") & label.is_in(subjects.implode())
    passives = dependents.filter(turned | label.is_in(auxiliaries.implode()))["use"]
    uses = with_morphology(tokens[verbs], grammar.tag_features).select(
        *("form", "word_class", "tag", "features", "label", "role"),
        verb="lemma",
        row=pl.Series(verbs),
        head=tree.lemmas(tree.head[verbs]),
        head_use=use_at.gather(tree.head[verbs]),
        reflexive=pl.Series([None], dtype=pl.String)
        .new_from_index(0, len(verbs))
        .scatter(reflexives["use"], reflexives["marker"]),
        passive=(pl.col("Voice") == "Pass") | pl.int_range(pl.len()).is_in(passives.implode()),
    )
    return uses, dependents


class _Tree:
    """A token table's heads as an array. The row past the last stands for no word."""

    def __init__(self, tokens: pl.DataFrame, grammar: Grammar) -> None:
        self.tokens, self.none = tokens, len(tokens)
        self.head: Rows = tokens["head"].fill_null(self.none).to_numpy().astype(np.intp)
        is_verb = self.has("word_class", *VERBS)
        self.is_use = np.append(is_verb & tokens["lemma"].is_not_null().to_numpy(), False)
        self.is_complement = self.has("role", "complement")
        is_auxiliary = self.has("role", "auxiliary")
        markers = [way for marker in grammar.markers for way in as_written(marker)]
        self.is_marker = tokens["label"].is_in(markers).fill_null(False).to_numpy(writable=True)
        self.is_marker |= is_auxiliary & self.has("word_class", "particle")  # ClearNLP's "to"
        self.is_auxiliary = is_auxiliary & ~self.is_marker
        self.is_preposition = self.has("role", "preposition") & ~self.has("word_class", "particle")

        # SETimes hangs a clause on its conjunction.
        clauses = self._raise(is_verb, above=self.is_marker)
        self.is_complement[clauses] = True
        # ClearNLP hangs "of the house" on "out".
        outer = self.has("word_class", "adposition") & self.has("role", "modifier")
        nouns = self._raise(self.has("role", "prepositional"), above=outer)
        self.is_preposition |= outer & np.isin(self.head, nouns, kind="table")
        if grammar.marked_objects:
            self.is_preposition &= ~np.append(self.has("role", "object"), False)[self.head]

        # In "buys apples and pears", the pears are an object too.
        self.first_conjunct = self._first_conjuncts()
        self.head = self.head[self.first_conjunct]

    def has(self, column: str, *values: str) -> Flags:
        return is_one_of(self.tokens[column], *values)

    def child(self, wanted: Flags, last: bool = False) -> Rows:
        """Return each word's first or last child among the wanted words."""
        rows = np.flatnonzero(wanted)
        heads, children = self.head[rows], np.full(self.none + 1, self.none)
        children[heads] = rows
        (np.maximum if last else np.minimum).at(children, heads, rows)
        return children

    def lemmas(self, rows: Rows) -> pl.Series:
        """Return the words' lemmas as the graph spells them, and null for no word."""
        is_word = rows != self.none
        words = self.tokens.select("lemma", "form")[rows[is_word]]
        lemmas = fold(words.select(pl.coalesce("lemma", "form")).to_series())
        places = np.where(is_word, np.cumsum(is_word) - 1, len(lemmas))
        return lemmas.extend_constant(None, 1).rechunk().gather(places)

    def _first_conjuncts(self) -> Rows:
        """Return the argument that each noun is coordinated with, and each other word itself."""
        own = np.arange(self.none + 1)
        is_noun = self.has("word_class", *NOUNS, "pronoun")
        is_later = is_noun & self.has("role", "conjunct")
        # A noun with a subject or an auxiliary is a clause: "and he is a doctor".
        is_later &= self.child(self.is_auxiliary | self.has("role", "subject"))[:-1] == self.none
        links = np.flatnonzero(is_later | self.has("word_class", "conjunction"))  # TIGER's "und"
        above = own.copy()
        above[links] = self.head[links]
        for _ in range(_DOUBLINGS):
            above[links] = above[above[links]]
        is_argument = np.append(is_noun & self.has("role", *_ARGUMENTS), False)
        return np.where(is_later & is_argument[above[:-1]], above[:-1], own[:-1])

    def _raise(self, words: Flags, above: Flags) -> Rows:
        """Let the words change places with those of their heads that are `above`."""
        rows = np.flatnonzero(words & np.append(above, False)[self.head])
        heads = self.head[rows]
        self.head[rows] = self.head[heads]
        heads, firsts = np.unique(heads, return_index=True)
        self.head[heads] = rows[firsts]
        return rows


def _dependents(tree: _Tree, rows: Rows, grammar: Grammar) -> pl.DataFrame:
    # A later conjunct has the role of the first, and also its preposition unless it has its own.
    leaders = tree.first_conjunct[rows]
    first, last = (tree.child(tree.is_preposition, last) for last in (False, True))
    governed = np.where(first[rows] == tree.none, leaders, rows)
    first, last = first[governed], last[governed]
    words = tree.tokens.select("lemma", "word_class", "tag", "features")[rows]
    words = words.hstack(tree.tokens.select("label", "role")[leaders])
    words = with_morphology(words, grammar.tag_features).with_columns(
        is_marked=first != tree.none,
        has_subject=tree.child(tree.has("role", "subject"))[rows] != tree.none,
        has_auxiliary=tree.child(tree.is_auxiliary)[rows] != tree.none,
        is_complement=tree.is_complement[rows],
    )
    kinds = words["PronType"].unique().cast(pl.String)
    pronouns = kinds.filter(kinds.str.contains("Int|Rel|Dem"))  # when, where, darauf
    words = words.with_columns(slot=_slot(pronouns))

    markers = pl.repeat("", len(rows), eager=True)
    own = np.flatnonzero(is_one_of(words["slot"], "prepositional"))
    first, last = first[own], np.where(first == last, tree.none, last)[own]
    both = [pl.lit(tree.lemmas(first)), pl.lit(tree.lemmas(last))]
    markers.scatter(own, pl.select(pl.concat_str(both, separator=" ", ignore_nulls=True))[:, 0])
    own = np.flatnonzero(is_one_of(words["slot"], "infinitive", "clause"))
    openers = tree.lemmas(tree.child(tree.is_marker)[rows[own]])
    markers.scatter(own, openers.fill_null(words["Marker"].gather(own).cast(pl.String)))

    slot, case = pl.col("slot"), pl.col("Case")
    telling = slot.is_in(["indirect", "prepositional"]) | (
        slot.is_in(["object", REFLEXIVE]) & ~case.is_in(_CORE_CASES)
    )
    # A verb keeps its spelling, by which its listed lemma is found later.
    word = pl.when(pl.col("word_class").is_in(VERBS)).then("lemma").otherwise(fold(words["lemma"]))
    return words.select(
        *("slot", "word_class", "label", "role"),
        marker=markers,
        case=pl.when(telling).then(case.cast(pl.String)).otherwise(pl.lit("")),
        word=word,
    )


def _slot(pronouns: pl.Series) -> pl.Expr:
    """`pronouns` are the values of PronType that an adverb of manner does not have."""
    role, word_class, label = pl.col("role"), pl.col("word_class"), pl.col("label")
    form, case = pl.col("VerbForm"), pl.col("Case")
    marked, verbal = pl.col("is_marked"), word_class.is_in(VERBS).fill_null(False)
    has_subject, has_auxiliary = pl.col("has_subject"), pl.col("has_auxiliary")
    # The participle of "is thought finished" is neither an infinitive nor a clause.
    verbal &= (form != "Part") | (pl.col("Voice") != "Pass") | has_auxiliary
    nominal = word_class.is_in(_NOMINALS) & ~has_auxiliary & ~has_subject
    reflexive = (pl.col("Reflex") == "Yes") & (pl.col("Poss") == "") & (role.ne_missing("subject"))
    reflexive |= label.is_in(["expl:pv", "expl:pass", "expl:impers"])
    complement = pl.col("is_complement") | (verbal & (role == "object"))
    nonfinite = (label == "xcomp") & (form != "Fin")
    nonfinite |= form.is_in(_NONFINITE) & ~has_subject & ~has_auxiliary
    # A bare genitive beside a verb mostly tells a time.
    oblique = ~case.is_in(["", "Gen", *_CORE_CASES]) & (word_class != "adjective")
    manner = (word_class == "adverb") | ((word_class == "adjective") & nominal & (case == ""))
    pronominal = pl.col("PronType").is_in(pronouns.implode())
    is_modifier = role == "modifier"
    tests = {
        REFLEXIVE: reflexive & ~marked,
        "infinitive": complement & verbal & nonfinite,
        "clause": complement & (verbal | has_auxiliary | has_subject),
        "subject": role == "subject",
        "prepositional": marked & nominal & role.is_not_null() & (role != "conjunct"),
        # Treebanks call a lone dative or instrumental now an object and now an oblique.
        "object": (role == "object") & ~(nominal & case.is_in(["Dat", "Ins"])),
        "indirect": nominal & (role.is_in(["indirect", "object"]) | (is_modifier & oblique)),
        "adverb": is_modifier & manner & (form == "") & ~pronominal,
    }
    return pl.coalesce(pl.when(test).then(pl.lit(slot, SLOT)) for slot, test in tests.items())
