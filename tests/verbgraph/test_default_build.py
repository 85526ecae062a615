"""Whole builds with the default settings, which are what users run."""

import verbgraph
from tests.support.corpora import DEMO_TEXT, needs_model, write

GERMAN = """\
Die Händlerin kauft am Morgen Äpfel und verkauft sie am Abend.
Der Bauer öffnet die Tür, und seine Tochter schließt das Fenster.
Die Sitzung beginnt um acht und endet um zehn.
Anna stellt den Plan vor, und Paul lehnt den Antrag ab.
"""


def test_a_parsed_corpus_gives_every_kind_of_result(graph, cli, tmp_path):
    built = cli("build", write(tmp_path / "a.conllu", DEMO_TEXT * 10), "--lang", "hr")
    assert built.code == 0
    (resource,), (page,) = verbgraph.resources(), verbgraph.verb("kupiti")
    assert (resource.method, verbgraph.check("hr")) == ("best", [])
    assert resource.events > 100
    assert page.arguments

    opposite = next(edge for edge in page.edges if "prodati" in (edge.verb1, edge.verb2))
    assert opposite.relation == "antonymy"
    assert 0.5 < opposite.confidence <= 1
    assert opposite.evidence[0].text in DEMO_TEXT


@needs_model("de")
def test_german_raw_text_gives_relations_and_whole_particle_verbs(graph, tmp_path):
    text = write(tmp_path / "markt.txt", GERMAN * 3)
    verbgraph.build(text, "de", settings=verbgraph.Settings(min_verb_frequency=2))
    opposites = verbgraph.relations("de").filter(relation="antonymy").select("verb1", "verb2")
    assert {("kaufen", "verkaufen"), ("schließen", "öffnen")} <= set(opposites.rows())
    assert verbgraph.verb("vorstellen")[0].frequency == 3
