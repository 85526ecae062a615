"""Events, times and their relations, in a sample of the corpus's documents."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from verbgraph.kg.base.files import sha256
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.events.extraction import Extractor
from verbgraph.kg.events.sampled_texts import sampled_texts
from verbgraph.kg.events.sampling import DocumentSample
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.timelines.tables import release_tables
from verbgraph.kg.words.counters import Counts, merged
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.methods.events.model import load_model, make_extractor, shipped_model
from verbgraph.methods.steps import Step, StepResult
from verbgraph.settings import Settings


def supports(pack: LanguagePack, settings: Settings) -> bool:
    return settings.event_model is not None or shipped_model(pack, settings.method).is_file()


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Step:
    model = load_model(pack, settings.method, settings.event_model)
    # A release must pass its checks, so even the paper's classifiers are decoded consistently.
    extractor = make_extractor(pack, model, consistent=True)
    sample = DocumentSample(settings.event_budget, settings.event_seed)
    return Step(
        sample, partial(_annotated, extractor, sample, settings, reporter), needs_verbs=False
    )


def for_release(pack: LanguagePack, settings: Settings) -> Settings:
    return replace(settings, event_model=None)


def _annotated(
    extractor: Extractor,
    sample: DocumentSample,
    settings: Settings,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
) -> StepResult:
    with reporter.step("Finding events"):
        texts = sampled_texts(merged(counts.shards(), sample.merge), sample.budget)
        found = extractor.annotate(texts)

    verbs = lexicon.verbs.listed(found.events.lazy().select("document", "id", "verb"), "verb")
    events = found.events.drop("verb").join(
        verbs.collect(), on=["document", "id"], how="left", maintain_order="left"
    )
    line = (
        f"{len(events):,} with {len(found.times):,} times and {len(found.links):,} links, in "
        f"{len(found.documents):,} document(s) of {len(texts.tokens):,} tokens"
    )
    own = {"event_model": sha256(Path(settings.event_model))} if settings.event_model else {}
    return StepResult(release_tables(replace(found, events=events)), {"events": line}, settings=own)
