"""Events, times and their relations, in a sample of the corpus's documents."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from kg.counting import Counts, merged
from kg.events.extraction import Extractor
from kg.events.sampled_texts import sampled_texts
from kg.events.sampling import DocumentSample
from kg.lang import LanguagePack
from kg.manifest import sha256
from kg.progress import Reporter
from kg.timelines.tables import release_tables
from kg.words.lexicon import Lexicon
from verbgraph.event_extraction.models import load_grammar, load_model, shipped_model
from verbgraph.settings import Settings
from verbgraph.steps.step import Found, Step


def supports(pack: LanguagePack, settings: Settings) -> bool:
    return settings.event_model is not None or shipped_model(pack, settings.method).is_file()


def prepare(pack: LanguagePack, settings: Settings, reporter: Reporter) -> Step:
    model = load_model(pack, settings.method, settings.event_model)
    # A release must pass its checks, so even the paper's classifiers are decoded consistently.
    extractor = Extractor(model, load_grammar(pack), consistent=True)
    sample = DocumentSample(settings.event_budget, settings.event_seed)
    return Step(sample, partial(_annotated, extractor, sample, settings, reporter))


def _annotated(
    extractor: Extractor,
    sample: DocumentSample,
    settings: Settings,
    reporter: Reporter,
    counts: Counts,
    lexicon: Lexicon,
) -> Found:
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
    return Found(release_tables(replace(found, events=events)), {"events": line}, settings=own)
