"""`train relations`: a model from the pack's labels, a user's labels and their curation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.corpus.words import count_with_uses, require_verbs
from verbgraph.curation import journal
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.kg.relations.counts import listed_fillers
from verbgraph.kg.relations.evidence import EvidenceCounter, gather_evidence
from verbgraph.kg.relations.learned import training
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.corpus import CorpusEvidence
from verbgraph.kg.relations.learned.labels import (
    LEARNED,
    NO_LABELS,
    PAIR,
    apply_decisions,
    complete_labels,
    distinct_pairs,
    merge_labels,
)
from verbgraph.kg.relations.learned.model import (
    Model,
    other_languages,
    pack_model,
    pack_vectors,
    write_model,
)
from verbgraph.kg.relations.settings import UNRELATED
from verbgraph.kg.relations.splits import without_reserved
from verbgraph.kg.release.about import require_name
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import verb_profiles
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.loaders.corpus.files import find_files
from verbgraph.loaders.gold import Gold, read_gold
from verbgraph.methods.relations.multilingual import multilingual_model, vectors_if_available
from verbgraph.release import applied
from verbgraph.settings import Settings

FEWEST_PAIRS = 100
# With fewer of the user's own, a new network would only lose the pack's other languages and its
# calibration.
FEWEST_TO_REPLACE = 1_000


@dataclass(frozen=True)
class TrainedRelations:
    path: Path
    labelled_pairs: int  # all that its analogies draw on
    fitted_pairs: int  # those that its network learnt from; 0 if the pack's network was kept


def train_relations(
    corpus: Paths,
    lang: AnyPath,
    out: AnyPath,
    *,
    gold: AnyPath | None = None,
    curation: str | None = None,
    labels: Mapping[str, str] | None = None,
    gold_encoding: str = "utf-8",
    with_reserved: bool = False,
    settings: Settings = Settings(),
    scheduler: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> TrainedRelations:
    """Add a table of labelled pairs, and the curation of a resource, to the pack's model.

    The pairs that are reserved for testing are left out, unless `with_reserved`.
    """
    if gold is None and curation is None:
        raise InputError("There is nothing to learn from.", "Give `gold=`, `curation=` or both.")
    (output := Output(out, force)).check()
    pack = load_pack(lang)
    base = pack_model(pack)
    known, non_verbs = (base.labels, base.non_verbs) if base else (NO_LABELS, [])
    given = NO_LABELS
    if gold is not None:
        given = _labels(read_gold(Path(gold), gold_encoding, labels, reporter=reporter))
        given = given if with_reserved else without_reserved(given, gold, reporter)
        known = merge_labels(known, given)
    if curation is not None:
        decisions = _decisions(curation, pack)
        decisions = decisions if with_reserved else without_reserved(decisions, curation, reporter)
        known = apply_decisions(known, decisions)
        given = pl.concat([given, decisions], how="diagonal").select(NO_LABELS.columns)
    if given.is_empty():
        raise InputError(
            "No label is left to learn from.",
            f"Label pairs as {', '.join(LEARNED)} or {UNRELATED}, or give `with_reserved=True`.",
        )
    verbs = pl.concat([known["verb1"], known["verb2"]])
    non_verbs = sorted(set(non_verbs) - set(verbs))

    counts, lexicon, uses = read_corpus(corpus, pack, settings, reporter, scheduler)
    lexicon = lexicon.widened(verbs, non_verbs)
    vectors = pack_vectors(pack)
    if not base and vectors.lemmas.is_empty():
        encoded = vectors_if_available(pack, lexicon.verbs.words["lemma"], reporter)
        if encoded:
            base, vectors = multilingual_model(pack), encoded
    listed = pl.all_horizontal(pl.col(PAIR).is_in(lexicon.verbs.words["lemma"].implode()))
    own = distinct_pairs(given).filter(listed)
    if own.is_empty():
        reporter.note("The corpus has no pair that you labelled. Are the two of one language?")
    judged = distinct_pairs(known.filter("judged", listed))
    if base and len(own.join(judged, PAIR)) < FEWEST_TO_REPLACE:
        model, fitted = replace(base, labels=known, non_verbs=non_verbs), 0
    else:
        with reporter.step("Learning"), threadpool_limits(1):
            sources = training.Sources(
                evidence_in(counts, lexicon, uses, pack),
                Knowledge(known, vectors),
                other_languages(pack),
            )
            examples = training.judged_examples(sources, own)
            fitted = len(judged)
            if fitted < FEWEST_PAIRS or examples.truth.any(axis=(0, 2)).all():
                raise InputError(
                    f"The corpus has the verbs of {fitted:,} fully labelled pair(s).",
                    f"Training takes {FEWEST_PAIRS} or more, some of them labelled {UNRELATED}. "
                    "Label a sample from `verbgraph eval sample`, or give a larger corpus.",
                )
            model = Model(
                pack.code,
                examples.names,
                training.fit_and_calibrate(examples, sources),
                known,
                non_verbs,
            )
    with output.replaced() as path:
        write_model(path, model)
    return TrainedRelations(Path(out), len(distinct_pairs(known)), fitted)


def read_corpus(
    corpus: Paths,
    pack: LanguagePack,
    settings: Settings = Settings(),
    reporter: Reporter = SILENT,
    scheduler: str | None = None,
) -> tuple[Counts, Lexicon, Uses]:
    files = find_files(as_paths(corpus), reporter)
    counts, lexicon, uses = count_with_uses(
        "relations", EvidenceCounter.of(pack), files, pack, settings, reporter, scheduler
    )
    return counts, require_verbs(lexicon), uses


def evidence_in(counts: Counts, lexicon: Lexicon, uses: Uses, pack: LanguagePack) -> CorpusEvidence:
    found = gather_evidence(counts, lexicon)
    return CorpusEvidence.of(
        found, listed_fillers(counts, lexicon), verb_profiles(uses), lexicon, pack
    )


def _labels(gold: Gold) -> pl.DataFrame:
    # A list of antonyms, say, does not tell which other relations its pairs lack.
    judged = set(LEARNED) <= set(gold.relations)
    rows = gold.rows.filter(pl.col("relation").is_in([*LEARNED, UNRELATED]))
    return complete_labels(rows.with_columns(judged=judged))


def _decisions(name: str, pack: LanguagePack) -> pl.DataFrame:
    history = journal.read(require_name(as_typed(name)))
    history.require_language(pack.code)
    decisions = applied.as_table(applied.in_force(history.standing()))
    if decisions.is_empty():
        raise InputError(
            f"The resource {name} has no curation in this home.",
            "Make decisions with `verbgraph curate`, or leave out `curation=`.",
        )
    return decisions.rename({"source": "verb1", "target": "verb2"})
