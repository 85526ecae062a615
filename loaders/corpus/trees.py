"""One shape of tree from every label scheme: content words are the heads, as in UD."""

from fnmatch import fnmatchcase

import numpy as np
import polars as pl
from numpy.typing import NDArray
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.tokens import LINKING_WORDS, NOUNS, ROLE, WORD_CLASS

_LONGEST_CHAIN = 4  # of auxiliaries: "wird gebaut worden sein müssen"
_NOMINALS = (*NOUNS, "pronoun", "number")
_NO_CODE = 255

RowNumbers = NDArray[np.intp]


def content_headed(tokens: pl.DataFrame, tags: pl.Series, pack: LanguagePack) -> pl.DataFrame:
    tree = _Tree(tokens)
    tree.raise_nouns_above_prepositions()
    lemmas = _rejoin_particles(tree, tokens, pack)
    tree.raise_verbs_above_auxiliaries()
    _turn_passives(tree, tags, lemmas, pack)
    return tokens.with_columns(lemma=lemmas, **tree.columns())


def clause_heads(tokens: pl.DataFrame) -> pl.Series:
    """Return heads in which each linking word hangs on the verb whose clause it opens.

    They are not the token table's heads, because stored models were trained on those.
    """
    tree = _Tree(tokens)
    tree.raise_verbs_above_linking_words()
    tree.move_conjunctions_to_the_later_verb()
    return tree.heads()


class _Tree:
    """Heads, roles and word classes as arrays. An extra last row stands above the roots."""

    def __init__(self, tokens: pl.DataFrame) -> None:
        self.top = len(tokens)
        heads = tokens["head"].fill_null(self.top).to_numpy().astype(np.intp)
        self.head: RowNumbers = np.append(heads, self.top)
        self.role, self.word_class = (
            np.append(to_codes(tokens[name]), np.uint8(_NO_CODE)) for name in ("role", "word_class")
        )

    def heads(self) -> pl.Series:
        head = pl.Series(self.head[:-1].astype(np.uint32))
        return head.set(head == self.top, None)

    def columns(self) -> dict[str, pl.Series]:
        return {
            "head": self.heads(),
            "role": from_codes(self.role[:-1], ROLE),
            "word_class": from_codes(self.word_class[:-1], WORD_CLASS),
        }

    def rows(self, role: str) -> RowNumbers:
        return np.flatnonzero(self.role == _code(ROLE, role))

    def words(self, word_class: str) -> RowNumbers:
        return np.flatnonzero(self.word_class == _code(WORD_CLASS, word_class))

    def are(self, rows: RowNumbers, *word_classes: str) -> NDArray[np.bool_]:
        fits = np.zeros(_NO_CODE + 1, bool)
        fits[[_code(WORD_CLASS, name) for name in word_classes]] = True
        return fits[self.word_class[rows]]

    def give(self, rows: RowNumbers, role: str) -> None:
        self.role[rows] = _code(ROLE, role)

    def raise_nouns_above_prepositions(self) -> None:
        """TIGER, ClearNLP and SETimes hang a noun on its preposition, and UD the other way."""
        marks = self.rows("preposition")
        marked = self.head[marks[self.are(marks, "adposition")]]
        self.give(marked[self.role[marked] == _code(ROLE, "modifier")], "prepositional")

        governs = self.word_class == _code(WORD_CLASS, "adposition")
        governs[marks] = False
        nouns = np.flatnonzero(governs.take(self.head))
        nouns = nouns[self.are(nouns, *_NOMINALS) & (self.role[nouns] != _code(ROLE, "conjunct"))]
        prepositions = self.head[nouns]
        self.head[nouns] = self.head[prepositions]
        self.head[prepositions] = nouns
        self.give(nouns, "prepositional")
        self.give(prepositions, "preposition")

    def raise_verbs_above_auxiliaries(self) -> None:
        """TIGER hangs a verb and its subject on the auxiliary: "er hat gekauft"."""
        chained = self.rows("chained")
        self.give(chained, "complement")
        has_subject = np.zeros(len(self.head), bool)
        has_subject[self.head[self.rows("subject")]] = True
        chained = chained[self.are(chained, "verb", "auxiliary") & ~has_subject[chained]]
        for _ in range(_LONGEST_CHAIN):
            # An auxiliary gives way to one verb, and the top of a chain goes first.
            ready = chained[self.are(self.head[chained], "auxiliary")]
            ready = ready[~np.isin(self.head[ready], ready)]
            auxiliaries, firsts = np.unique(self.head[ready], return_index=True)
            if not len(auxiliaries):
                return
            verbs = ready[firsts]
            heir = np.arange(len(self.head))
            heir[auxiliaries] = verbs
            above = heir[self.head[auxiliaries]]
            self.head = heir.take(self.head)
            self.head[verbs], self.role[verbs] = above, self.role[auxiliaries]
            self.head[auxiliaries] = verbs
            self.give(auxiliaries, "auxiliary")
            chained = np.setdiff1d(chained, ready, assume_unique=True)

    def raise_verbs_above_linking_words(self) -> None:
        """TIGER hangs a verb on its "und", and ClearNLP on its "by". UD does the reverse."""
        verbs = self.words("verb")
        verbs = verbs[self.are(self.head[verbs], *LINKING_WORDS)]
        words = self.head[verbs]
        self.head[verbs] = self.head[words]
        words, firsts = np.unique(words, return_index=True)
        self.head[words] = verbs[firsts]

    def move_conjunctions_to_the_later_verb(self) -> None:
        """ClearNLP and UD 1 hang "and" on the verb before it."""
        words = self.words("conjunction")
        words = words[(self.head[words] < words) & self.are(self.head[words], "verb")]
        conjuncts = self.rows("conjunct")
        conjuncts = conjuncts[self.are(conjuncts, "verb")]
        heirs = pl.DataFrame({"row": words, "head": self.head[words]}).join_asof(
            pl.DataFrame({"row": conjuncts, "head": self.head[conjuncts], "heir": conjuncts}),
            on="row",
            by="head",
            strategy="forward",
            check_sortedness=False,
        )
        self.head[words] = heirs["heir"].fill_null(self.top).to_numpy()


def _rejoin_particles(tree: _Tree, tokens: pl.DataFrame, pack: LanguagePack) -> pl.Series:
    """Return the lemmas, with herstellen for "stellt ... her" and give up for "gave it up"."""
    particles = tree.rows("particle")
    particles = particles[tree.are(tree.head[particles], "verb", "auxiliary")]
    verbs, firsts = np.unique(tree.head[particles], return_index=True)
    if not len(verbs):
        return tokens["lemma"]
    tree.word_class[verbs] = _code(WORD_CLASS, "verb")  # "hat ... vor" is no auxiliary
    verb = pl.lit(tokens["lemma"].gather(verbs)).str.to_lowercase()
    particle = pl.lit(tokens["form"].gather(particles[firsts])).str.to_lowercase()
    if pack.particle_first:
        joined = pl.when(verb.str.starts_with(particle)).then(verb).otherwise(particle + verb)
    else:
        joined = verb + " " + particle
    return tokens["lemma"].clone().scatter(verbs, pl.select(joined).to_series())


def _turn_passives(tree: _Tree, tags: pl.Series, lemmas: pl.Series, pack: LanguagePack) -> None:
    """Make the subject of a passive its verb's object, as it is in the active sentence."""
    tree.give(tree.rows("passive-subject"), "object")
    if not pack.passive_tags:
        return
    subjects = tree.rows("subject")
    subjects = subjects[tree.head[subjects] != tree.top]
    tags = tags.gather(tree.head[subjects])
    wanted = [tag for tag in tags.unique() if any(fnmatchcase(tag, p) for p in pack.passive_tags)]
    subjects = subjects[tags.is_in(wanted).to_numpy()]
    auxiliaries = tree.rows("auxiliary")

    def have(wanted: list[str]) -> NDArray[np.bool_]:
        fitting = lemmas.gather(auxiliaries).str.to_lowercase().is_in(wanted).fill_null(False)
        return np.isin(tree.head[subjects], tree.head[auxiliaries[fitting.to_numpy()]])

    if pack.passive_auxiliaries:
        subjects = subjects[have(pack.passive_auxiliaries) & ~have(pack.perfect_auxiliaries)]
    tree.give(subjects, "object")


def _code(kind: pl.Enum, name: str) -> int:
    return kind.categories.to_list().index(name)


def to_codes(values: pl.Series) -> NDArray[np.uint8]:
    return values.cat.physical().fill_null(_NO_CODE).to_numpy()


def from_codes(codes: NDArray[np.uint8], kind: pl.Enum) -> pl.Series:
    return pl.Series(codes).cat.to(kind, strict=False)
