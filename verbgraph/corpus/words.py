"""Counting a corpus's words beside what the steps count, and listing the frequent ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from verbgraph.corpus.cache import cache_folder
from verbgraph.corpus.count import CountedCorpus, count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.usage.arguments import Grammar
from verbgraph.kg.usage.counts import UseCounter
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.words.counters import Counter, Counts
from verbgraph.kg.words.lexicon import Lexicon, WordCounter, make_lexicon
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.settings import Settings

_WORDS, _USES = "words", "uses"


def job_with_words(pack: LanguagePack, counters: dict[str, Counter]) -> Job:
    return Job(pack, {_WORDS: WordCounter(), **counters})


def use_counter(pack: LanguagePack, settings: Settings) -> dict[str, Counter]:
    """Return the counter that all steps share for the table of uses, under its name in a job."""
    return {_USES: UseCounter(Grammar.of(pack), settings.part_by)}


def table_of_uses(counted: CountedCorpus, lexicon: Lexicon, parts: Mapping[str, str]) -> Uses:
    # What a killed build leaves here is cleared away with the unused counts.
    scratch = cache_folder("counts") / "sorting"
    scratch.mkdir(exist_ok=True)
    return Uses(counted.counts[_USES], lexicon, parts, scratch)


def listed_words(counted: CountedCorpus, pack: LanguagePack, settings: Settings) -> Lexicon:
    thresholds = settings.min_verb_frequency, settings.min_noun_frequency
    lexicon = make_lexicon(counted.counts[_WORDS], pack, *thresholds, settings.trust_lemmas)
    return replace(lexicon, sampled_share=counted.sampled_share)


def require_verbs(lexicon: Lexicon) -> Lexicon:
    if lexicon.verbs.words.is_empty():
        raise InputError(
            f"No verb occurs {lexicon.verbs.min_frequency:,} times or more in the corpus.",
            "Give a larger corpus, or lower `min_verb_frequency=`.",
        )
    return lexicon


def count_for_step(
    step: str,
    counter: Counter,
    files: Sequence[FoundFile],
    pack: LanguagePack,
    settings: Settings,
    reporter: Reporter,
    scheduler: str | None,
) -> tuple[Counts, Lexicon]:
    """Read a corpus outside a build. The cache is that of `build --steps STEP`."""
    job = job_with_words(pack, {step: counter})
    counted = count_corpus(files, job, settings, reporter, scheduler=scheduler)
    return counted.counts[step], listed_words(counted, pack, settings)


def count_with_uses(
    step: str,
    counter: Counter | None,
    files: Sequence[FoundFile],
    pack: LanguagePack,
    settings: Settings,
    reporter: Reporter,
    scheduler: str | None,
) -> tuple[Counts, Lexicon, Uses]:
    """Like `count_for_step`, for a step that reads the table of uses."""
    job = job_with_words(pack, ({step: counter} if counter else {}) | use_counter(pack, settings))
    counted = count_corpus(files, job, settings, reporter, scheduler=scheduler)
    lexicon = listed_words(counted, pack, settings)
    return counts_of(step, counted), lexicon, table_of_uses(counted, lexicon, {})


def counts_of(step: str, counted: CountedCorpus) -> Counts:
    """Return a step's own counts, or those of the uses if it has no counter."""
    return counted.counts[step if step in counted.counts else _USES]
