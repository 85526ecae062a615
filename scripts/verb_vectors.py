"""Make the packs' `vectors.npz` from three pretrained models.

    uv run --with torch,transformers python scripts/verb_vectors.py CORPORA CACHE

CORPORA has a folder for each pack (hr, de, en), which gives the verbs and their forms. spaCy's `lg`
models must be installed. CACHE keeps the full vectors, so that a second run encodes nothing.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
import spacy
import torch
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer

from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.job import Job
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.words.counters import add_up
from verbgraph.kg.words.lexicon import WordCounter, make_lexicon
from verbgraph.loaders.corpus.files import find_files
from verbgraph.settings import Settings

ENCODERS = {
    "labse": "sentence-transformers/LaBSE",
    "mpnet": "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
}
FEWEST_USES = 5
FORMS = 5
DIMENSIONS = 128
BATCH = 256


def verb_forms(corpus, pack):
    """Return each verb's lemma and its commonest forms."""
    job = Job(pack, {"words": WordCounter()})
    counts = count_corpus(find_files([corpus], SILENT), job, Settings(), SILENT).counts["words"]
    verbs = make_lexicon(counts, pack, FEWEST_USES).verbs
    forms = verbs.listed(counts.scan("verbs"), "lemma")
    forms = add_up(forms.with_columns(pl.col("form").str.to_lowercase()))
    ranked = forms.sort("lemma", -pl.col("count"), "form").group_by("lemma", maintain_order=True)
    return dict(ranked.agg(pl.col("form").head(FORMS)).iter_rows())


def word_vectors(forms, pack):
    """Average over a verb's forms, which keeps the verb apart from a noun that is spelt alike."""
    vocab = spacy.load(pack.parser.replace("_md", "_lg")).vocab

    def vector(lemma):
        # The forms of a particle verb lack its particle.
        own = [form for form in forms[lemma] if not pack.particle_first or form[:2] == lemma[:2]]
        return unit(np.array([vocab.get_vector(word) for word in (lemma, *own)])).sum(axis=0)

    return np.array([vector(lemma) for lemma in forms])


def encoded(lemmas, pack, source):
    texts = [f"to {lemma}" if pack.code == "en" else lemma for lemma in lemmas]
    tokenizer = AutoTokenizer.from_pretrained(ENCODERS[source])
    model = AutoModel.from_pretrained(ENCODERS[source], dtype=torch.bfloat16)
    order = np.argsort([len(ids) for ids in tokenizer(texts)["input_ids"]], kind="stable")
    parts = []
    for start in range(0, len(order), BATCH):
        batch = [texts[index] for index in order[start : start + BATCH]]
        tokens = tokenizer(batch, padding=True, return_tensors="pt")
        with torch.inference_mode():
            output = model(**tokens)
        summed = (output.last_hidden_state * tokens["attention_mask"][..., None]).sum(dim=1)
        parts.append((output.pooler_output if source == "labse" else summed).float().numpy())
    return np.concatenate(parts)[np.argsort(order)]


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


def centred(rows):
    """Take away what all of a language's verbs share. A word without a vector stays at zero."""
    rows, known = unit(rows), rows.any(axis=1)
    return (rows - rows[known].mean(axis=0)) * known[:, None]


def reduced(rows, fitted_on):
    """Project to a few dimensions, half whitened, and round to a byte each."""
    pca = PCA(DIMENSIONS, svd_solver="covariance_eigh").fit(fitted_on)
    rows = rows @ pca.components_.T / pca.explained_variance_**0.25
    return (rows / np.abs(rows).max(axis=1, keepdims=True).clip(1e-9) * 31).round().astype(np.int8)


def main(corpora, cache):
    packs = [load_pack(code) for code in languages_with_vectors()]
    full = {}
    for pack in packs:
        path = cache / f"{pack.code}.npz"
        if not path.exists():
            forms = verb_forms(corpora / pack.code, pack)
            sources = {source: encoded(list(forms), pack, source) for source in ENCODERS}
            np.savez(path, lemmas=list(forms), words=word_vectors(forms, pack), **sources)
        full[pack.code] = dict(np.load(path))
    # The encoders' vectors are projected alike in all languages, so that translations stay close.
    pooled = {s: np.concatenate([centred(own[s]) for own in full.values()]) for s in ENCODERS}
    for pack in packs:
        own = full[pack.code]
        words = centred(own["words"])
        np.savez_compressed(
            pack.folder / "vectors.npz",
            lemmas=own["lemmas"],
            words=reduced(words, words),
            **{source: reduced(centred(own[source]), pooled[source]) for source in ENCODERS},
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
