"""A concordance lasts as long as any release that it serves."""

import os
import shutil

import verbgraph
from tests.support.corpora import forget_everything, write
from tests.support.sense_data import sense_corpus
from verbgraph.kg.release.about import About
from verbgraph.release import concordances


def test_a_concordance_is_backed_up_and_goes_only_with_its_last_release(graph, home, tmp_path):
    def survives_another_build():
        os.utime(own, (0, 0))
        (draft := tmp_path / "draft").mkdir(exist_ok=True)
        concordances.keep(draft, About("other", "hr", "best"))
        return own.exists()

    corpus = write(tmp_path / "a.conllu", sense_corpus(9, 0, 0))
    built = verbgraph.build(corpus, "hr", settings=verbgraph.Settings(steps="usage"))
    verbgraph.backup(tmp_path / "backup.zip")
    forget_everything(graph, home)
    verbgraph.restore(tmp_path / "backup.zip")
    assert {line.verb for line in verbgraph.uses("donijeti").lines} == {"Donijeti"}

    (own,) = (home / "concordances").iterdir()
    shutil.rmtree(built.folder)
    assert survives_another_build()  # its release is published
    verbgraph.drop("hr")
    assert survives_another_build()  # its release is stored again
    write(built.folder / "manifest.json", "{")
    assert survives_another_build()
    shutil.rmtree(built.folder)
    assert not survives_another_build()
