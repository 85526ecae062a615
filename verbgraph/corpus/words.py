"""Counting a corpus's words beside what the steps count, and listing the frequent ones."""

from collections.abc import Sequence

from verbgraph.corpus.count import CountedCorpus, count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.counters import Counter, Counts
from verbgraph.kg.words.lexicon import Lexicon, WordCounter, make_lexicon
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.settings import Settings

_WORDS = "words"


def job_with_words(pack: LanguagePack, counters: dict[str, Counter]) -> Job:
    return Job(pack, {_WORDS: WordCounter(), **counters})


def listed_words(counted: CountedCorpus, pack: LanguagePack, settings: Settings) -> Lexicon:
    thresholds = settings.min_verb_frequency, settings.min_noun_frequency
    return make_lexicon(counted.counts[_WORDS], pack, *thresholds, settings.trust_lemmas)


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
