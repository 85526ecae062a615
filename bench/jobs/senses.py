"""Looking up and curating senses. The job `build` times finding them."""

import verbgraph
from bench.table import Row
from bench.timing import command, timed


def run(inputs):
    name = inputs.building[0].resource.name
    lemma = verbgraph.search("", name=name, limit=1)[0].lemma
    size = f"{len(verbgraph.senses(lemma, name=name))} senses"
    yield Row("`senses`", "CLI", size, **command("senses", lemma, "--name", name))
    yield Row("the same", "Python", size, timed(lambda: verbgraph.senses(lemma, name=name)))

    def rename_and_undo():
        verbgraph.curate_sense(name, "rename", lemma, 1, title="a name")
        verbgraph.curate_sense(name, "undo", lemma)

    yield Row("renaming a sense, and undoing that", "Python", size, timed(rename_and_undo))
