"""One shape of tree from every label scheme: content words are the heads, as in UD."""

from fnmatch import fnmatchcase

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.tokens import LINKING_WORDS, NO_CODE, NOUNS, ROLE, WORD_CLASS, to_codes

_LONGEST_CHAIN = 4  # of auxiliaries: "wird gebaut worden sein müssen"
_DEEPEST_COORDINATION = 8
_NOMINALS = (*NOUNS, "pronoun", "number")

RowNumbers = NDArray[np.intp]


def content_headed(
    tokens: pl.DataFrame, tags: pl.Series, labels: pl.Series, pack: LanguagePack
) -> pl.DataFrame:
    tree = _Tree(tokens)
    tree.raise_conjuncts_above_coordinators(labels)
    tree.raise_nouns_above_prepositions()
    lemmas = pack.spelling.of_lemmas(_rejoin_particles(tree, tokens, pack))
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
            np.append(to_codes(tokens[name]), np.uint8(NO_CODE)) for name in ("role", "word_class")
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
        fits = np.zeros(NO_CODE + 1, bool)
        fits[[_code(WORD_CLASS, name) for name in word_classes]] = True
        return fits[self.word_class[rows]]

    def give(self, rows: RowNumbers, role: str) -> None:
        self.role[rows] = _code(ROLE, role)

    def have(self, rows: RowNumbers, *roles: str) -> NDArray[np.bool_]:
        return np.isin(self.role[rows], [_code(ROLE, role) for role in roles])

    def raise_conjuncts_above_coordinators(self, labels: pl.Series) -> None:
        """SETimes hangs "kruh" and "sir" on their "i", and gives each the label of the whole.

        As in UD, the first takes the place of the "i" and the others become its conjuncts. But
        every subject and object stays one, since the treebank says so.
        """
        waiting = self.rows("coordinator")
        self.role[waiting] = NO_CODE
        for _ in range(_DEEPEST_COORDINATION):
            if not len(waiting):
                return
            inner = ~np.isin(waiting, self.head[waiting])
            self._dissolve_coordinations(waiting[inner], labels)
            waiting = waiting[~inner]

    def _dissolve_coordinations(self, coordinators: RowNumbers, labels: pl.Series) -> None:
        rows = np.flatnonzero(np.isin(self.head, coordinators))
        found = _find_conjuncts(
            rows, self.head[rows], labels.gather(rows), self.are(rows, "punctuation")
        )
        rows, coordinator, first, following, joined = (column.to_numpy() for column in found)
        above = self.head[coordinator]
        # A subject that stands beside coordinated verbs is theirs, and not their governor's.
        shared = ~joined & self.are(first, "verb", "auxiliary", "adjective")
        argument = self.have(rows, "subject", "object") & ~shared & ~self.are(above, "adposition")
        rises = (rows == first) | argument
        self.head[rows] = np.where(rises, above, first)
        self.give(rows[joined & ~rises], "conjunct")
        self.head[coordinator] = following

    def raise_nouns_above_prepositions(self) -> None:
        """TIGER, ClearNLP and SETimes hang a noun on its preposition, and UD the other way."""
        marks = self.rows("preposition")
        marked = self.head[marks[self.are(marks, "adposition")]]
        self.give(marked[self.have(marked, "modifier", "indirect")], "prepositional")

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


def _find_conjuncts(
    rows: RowNumbers, coordinators: RowNumbers, labels: pl.Series, marks: NDArray[np.bool_]
) -> pl.DataFrame:
    """Tell the children that a coordinator joins from those that they share, such as an adverb.

    The joined ones have the commonest label or, in a tie, that of the child after the coordinator.
    Return each `row` with its `coordinator`, the `first` conjunct, the one `following` the
    coordinator, and whether it is `joined`. `marks` tells the rows that are punctuation.
    """
    children = pl.DataFrame({"row": rows, "coordinator": coordinators, "label": labels})
    row, coordinator = pl.col("row"), pl.col("coordinator")
    ranked = children.filter(~marks).sort(
        -pl.len().over("coordinator", "label").cast(pl.Int64),
        row < coordinator,
        (row - coordinator).abs(),
    )
    chosen = ranked.group_by("coordinator").agg(
        first=row.filter(pl.col("label") == pl.first("label")).min(),
        following=row.first(),
        joining=pl.first("label"),
    )
    return children.join(chosen, "coordinator").select(
        "row", "coordinator", "first", "following", joined=pl.col("label") == pl.col("joining")
    )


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


def from_codes(codes: NDArray[np.uint8], kind: pl.Enum) -> pl.Series:
    return pl.Series(codes).cat.to(kind, strict=False)
