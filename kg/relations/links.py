"""How two verbs that stand near each other are linked, and which tree patterns that fits."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import polars as pl

from verbgraph.kg.lang.tree_patterns import COORDINATED, Clause, TreePattern
from verbgraph.kg.relations.clauses import NONE, Clauses, Flags, Indices
from verbgraph.kg.words.tokens import fold

# The first that holds names the link. In `governs` the later verb hangs on the earlier one.
LINKS = ("coordinated", "complement", "governs", "depends", "sentence", "next")
LINK = pl.Enum(LINKS)
WINDOW = 3  # how many verbs ahead a verb is paired, where the tree does not link them
_COORDINATED, _COMPLEMENT, _GOVERNS, _DEPENDS, _SENTENCE, _NEXT = range(len(LINKS))


class Links:
    """Arrays with an entry for each pair of clauses, `first` being the earlier in the text."""

    def __init__(self, clauses: Clauses, continues: Flags) -> None:
        """`continues` flags the verbs whose sentence directly follows the last one with a verb."""
        self._clauses = clauses
        first, second = self.first, self.second = _near_pairs(clauses, continues)
        governs, depends = clauses.governor[second] == first, clauses.governor[first] == second
        self._dependent = np.where(depends, first, second)
        tests = [
            clauses.coordination[first] == clauses.coordination[second],
            (governs | depends) & clauses.is_complement[self._dependent],
            governs,
            depends,
            clauses.sentence[first] == clauses.sentence[second],
        ]
        self._link = np.select(tests, range(len(tests)), _NEXT)
        self._dependent = np.where(tests[_COORDINATED], second, self._dependent)
        self._same_subject = self._share(clauses.subject, left_out=True)
        self._same_object = self._share(clauses.object, left_out=False)

    def table(self) -> pl.DataFrame:
        clauses = self._clauses
        direct = np.isin(self._link, (_COORDINATED, _GOVERNS, _DEPENDS))
        words = {"connective": clauses.connective, "adverb": clauses.adverb}
        forms = {name: fold(clauses.column("form", rows)) for name, rows in words.items()}
        dependents = pl.Series(self._dependent).set(pl.Series(~direct), None)
        return pl.DataFrame(
            {
                "verb1": clauses.lemma.gather(self.first),
                "verb2": clauses.lemma.gather(self.second),
                "link": pl.Series(LINKS, dtype=LINK).gather(self._link),
                **{name: own.gather(dependents) for name, own in forms.items()},
                "negated1": clauses.negated[self.first],
                "negated2": clauses.negated[self.second],
                "same_subject": self._same_subject,
                "same_object": self._same_object,
            }
        )

    def match(self, patterns: Sequence[TreePattern]) -> pl.DataFrame:
        """Return `sentence, verb1, pattern, verb2, distance`, where `pattern` is an index."""
        clauses = self._clauses
        left, right = self.first + self.second - self._dependent, self._dependent
        coordinated = np.flatnonzero(self._link == _COORDINATED)
        subordinated = np.flatnonzero(np.isin(self._link, (_GOVERNS, _DEPENDS)))
        have = cache(clauses.have)

        def fit(verbs: Indices, clause: Clause) -> Flags:
            fits = np.ones(len(verbs), bool)
            if clause.negated is not None:
                fits &= clauses.negated[verbs] == clause.negated
            for words in clause.words:
                fits &= have(words)[verbs]
            return fits

        found = [np.empty((3, 0), np.intp)]
        for index, pattern in enumerate(patterns):
            pairs = coordinated if pattern.joint == COORDINATED else subordinated
            pairs = pairs[fit(right[pairs], pattern.right)]
            pairs = pairs[fit(left[pairs], pattern.left)]
            if pattern.shared_object:
                pairs = pairs[self._same_object[pairs]]
            x, y = (left, right) if pattern.x_is_left else (right, left)
            found.append(np.stack([x[pairs], np.full(len(pairs), index), y[pairs]]))
        x, indexes, y = np.concatenate(found, axis=1)
        return pl.DataFrame(
            {
                "sentence": clauses.sentence[x],
                "verb1": clauses.lemma.gather(x),
                "pattern": indexes,
                "verb2": clauses.lemma.gather(y),
                "distance": np.abs(clauses.rows[x] - clauses.rows[y]),
            }
        )

    def _share(self, argument: Indices, left_out: bool) -> Flags:
        """Flag the pairs whose verbs share an argument.

        They do if its lemma is the same. Coordinated verbs also do if the later has a pronoun for
        it, or if they are close and only one has it. With `left_out`, the later need have none.
        """
        clauses, first, second = self._clauses, self.first, self.second
        has = argument != NONE
        lemma = clauses.column("lemma", argument).hash().to_numpy()
        pronoun = clauses.column("word_class", argument).eq_missing("pronoun").to_numpy()
        close = clauses.rows[second] - clauses.rows[first] <= 2  # "kupio i prodao stan"
        implied = (has[first] & pronoun[second]) | (close & (has[first] != has[second]))
        implied |= left_out & ~has[second]
        same = has[first] & has[second] & (lemma[first] == lemma[second])
        return np.asarray(same | (implied & (self._link == _COORDINATED)))


def _near_pairs(clauses: Clauses, continues: Flags) -> tuple[Indices, Indices]:
    """Pair each verb with its governor, and with the next few in its sentence and the next."""
    verbs = np.arange(len(clauses.rows))
    opens = np.diff(clauses.sentence, prepend=NONE) != 0
    # A break in the text counts as two sentences, which puts it out of reach.
    place = np.cumsum(opens * np.where(continues, 1, 2))
    firsts = [verbs[:-step][place[step:] - place[:-step] <= 1] for step in range(1, WINDOW + 1)]
    seconds = [first + step for step, first in enumerate(firsts, 1)]
    far = verbs[(clauses.governor != NONE) & (np.abs(clauses.governor - verbs) > WINDOW)]
    firsts.append(np.minimum(far, clauses.governor[far]))
    seconds.append(np.maximum(far, clauses.governor[far]))
    return np.concatenate(firsts), np.concatenate(seconds)
