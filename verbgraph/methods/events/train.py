"""Training an event model on annotated documents."""

from dataclasses import replace
from pathlib import Path

from verbgraph.kg.base.errors import require_one_of
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.events.model import Recipe
from verbgraph.kg.events.storage import write_model
from verbgraph.kg.events.training import train
from verbgraph.kg.events.vectors import NO_VECTORS
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.loaders.annotated import read_as_marked
from verbgraph.loaders.valence import read_valence
from verbgraph.methods.events.inputs import TrainingCorpus
from verbgraph.methods.events.model import load_cues, load_model, shipped_model
from verbgraph.settings import EVENT_CLASSIFIERS, METHODS


def train_events(
    data: Paths,
    lang: AnyPath,
    *,
    out: AnyPath | None = None,
    method: str = "best",
    classifier: str | None = None,
    silver: Paths = (),
    matres: Paths = (),
    valence: AnyPath | None = None,
    encoding: str = "utf-8",
    parser: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> Path:
    """Train on TimeML or event JSONL. Write the model to `out`, or in the home; return its path.

    `silver` adds machine-labelled documents, whose events count for less and whose links do not
    count. `matres` adds the orders of start points, and `valence` a table of `lemma` and `class`.
    """
    pack = load_pack(lang)
    in_home = private_folder("models") / f"events-{pack.code}-{method}.npz"
    (output := Output(out or in_home, force or not out)).check()
    recipe = recipes(pack, method, classifier, valence, encoding)[-1]
    gold = read_as_marked(as_paths(data), reporter, encoding)
    corpus = TrainingCorpus.of(gold, silver, matres, pack, parser, reporter, encoding)
    with reporter.step("Training"):
        model = train(recipe, corpus.labelled(recipe), corpus.rows())
    with output.replaced() as path:
        write_model(path, model)
    return path


def recipes(
    pack: LanguagePack,
    method: str,
    classifier: str | None = None,
    valence: AnyPath | None = None,
    encoding: str = "utf-8",
) -> list[Recipe]:
    """Return a recipe for that classifier, or for each of the method's, with its default last."""
    require_one_of("method", method, METHODS)
    names = EVENT_CLASSIFIERS[method]
    if classifier is not None:
        require_one_of("classifier", classifier := classifier.lower(), names)
    classes = {} if valence is None else read_valence(Path(valence), encoding)
    plain = Recipe(pack.code, "paper", "baseline", load_cues(pack), classes)
    # The pack's own model carries the language's word vectors.
    has_vectors = method == "best" and shipped_model(pack, method).is_file()
    vectors = load_model(pack, method, None).recipe.vectors if has_vectors else NO_VECTORS
    return [
        plain
        if name == "baseline"
        else replace(plain, method=method, classifier=name, vectors=vectors)
        for name in ([classifier] if classifier else names)
    ]
