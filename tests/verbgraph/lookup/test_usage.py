"""Sketches, the concordance, `contrast` and `compare`."""

import json
import math
import re
import shutil
from collections import Counter

import pytest
import rdflib
from xopen import xopen

import verbgraph
from tests.support.corpora import PAPER, ROOT, SHARED, needs_shared, write
from tests.support.usage_data import USAGE_QUERIES, clause, conllu, obvious_counts, random_corpus

USAGE = verbgraph.Settings(steps="usage", min_verb_frequency=1)
NOMINAL = ("subject", "object", "indirect", "prepositional")
SECRET = "vrlo tajno i nikako za objavu"

NEWS = random_corpus(1, 200) + "".join(
    clause("donijeti", "sud", thing, filler=f"n{n}")
    for n, thing in enumerate(["odluka"] * 20 + ["vijest"] * 4)
)
NOVELS = "".join(
    [
        random_corpus(2, 150),
        *(clause("donijeti", "Ana", "kava", filler=f"n{n}") for n in range(12)),
        *(clause("donijeti", "sluga", "vijest", filler=f"m{n}") for n in range(4)),
        clause("donijeti", thing="kletva") * 60,
        *(clause("ljubiti", thing="ruka", filler=f"n{n}") for n in range(30)),
        clause("ljubiti", filler=SECRET),
        conllu(
            "Ide,ići,VERB,0,root zu,zu,X,1,dep dem,dem,X,1,dep ide,ići,VERB,1,conj "
            "i,i,CCONJ,6,cc ide,ići,VERB,1,conj"
        ).replace("zu dem", "zum"),
    ]
)


@pytest.fixture(scope="class")
def built(class_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    write(folder / "news.conllu", NEWS)
    write(folder / "novels" / "a.conllu", NOVELS)
    return verbgraph.build(folder, "hr", settings=USAGE)


def key(row):
    return {name: getattr(row, name) for name in ("slot", "marker", "case", "word")}


def counts(verbs, **where):
    return {
        (verb, *key(row).values()): row.count
        for verb in verbs
        for row in verbgraph.sketch(verb, **where).collocations
        if row.slot in NOMINAL
    }


@pytest.mark.usefixtures("built")
class TestOnOneBuild:
    @pytest.mark.parametrize(("part", "text"), [(None, NEWS + NOVELS), ("NEWS", NEWS)], ids=[0, 1])
    def test_counts_and_logdice_are_the_obvious_ones(self, part, text):
        expected = obvious_counts(text)
        listed = {row: count for row, count in expected.items() if row[-1] != "on"}
        assert counts({row[0] for row in expected}, part=part) == listed
        words = Counter(line.split("\t")[2].lower() for line in text.splitlines() if "\t" in line)
        for row in verbgraph.sketch("vratiti", part=part).collocations:
            if filled := sum(n for k, n in expected.items() if k[:2] == ("vratiti", row.slot)):
                dice = 2 * row.count / (filled + words[row.word])
                assert row.logdice == pytest.approx(14 + math.log2(dice), abs=0.006)

    def test_every_count_leads_to_exactly_its_lines(self):
        found = verbgraph.sketch("uzeti", part="novels", limit=3)
        assert {row.slot for row in found.collocations} == {*NOMINAL, "adverb"} - {"indirect"}
        for row in found.collocations:
            lines = verbgraph.uses("uzeti", part="novels", **key(row)).lines
            texts = [line.left + line.verb + line.right for line in lines]
            assert len(lines) == row.count
            assert row.example in texts
            assert all(f"{row.marker} {row.word}" in text.lower() for text in texts)
        for frame in found.frames:
            assert verbgraph.uses("uzeti", part="novels", frame=frame.frame).matching == frame.count
        assert sum(part.count for part in found.parts) == (NEWS + NOVELS).count("\tuzeti\t")

    def test_a_repeated_sentence_or_a_name_makes_no_collocation(self):
        rows = verbgraph.sketch("donijeti").collocations
        assert [(row.word, row.count, row.typical) for row in rows] == [
            *(("sud", 24, True), ("sluga", 4, True), ("ana", 12, False)),
            *(("odluka", 20, True), ("kava", 12, True), ("vijest", 8, True), ("kletva", 60, False)),
        ]
        stored = verbgraph.query("collocations", {"lemma": "donijeti"}).to_dicts()
        assert {row["word"] for row in stored} == {row.word for row in rows if row.typical}

    def test_lines_mark_their_own_verb_and_can_be_sorted_and_paged(self):
        lines = verbgraph.uses("ići", sort="source").lines
        assert [line.left for line in lines] == ["", "Ide zum ", "Ide zum ide i "]
        first = NOVELS[: NOVELS.index("1\tIde")].count("\n") + 1
        assert (lines[0].source, lines[0].part) == (f"novels/a.conllu:{first}", "novels")
        by_right = verbgraph.uses("vratiti", sort="right").lines
        words = [re.findall(r"\w+", line.right[:40].lower()) for line in by_right]
        assert words == sorted(words)
        assert verbgraph.uses("vratiti", sort="right", offset=5, limit=3).lines == by_right[5:8]

    def test_compare_gives_key_verbs_with_their_tests(self):
        found = verbgraph.compare("hr:news", "hr:novels")
        kiss = next(row for row in found.verbs if row.side == "b")
        a, b = (len(re.findall(r"(?m)^\d", text)) for text in (NEWS, NOVELS))
        assert (kiss.verb, kiss.count_a, kiss.count_b, found.a.size) == ("ljubiti", 0, 31, a)
        assert kiss.log_likelihood == pytest.approx(2 * 31 * math.log((a + b) / b), abs=0.01)
        assert kiss.log_ratio == pytest.approx(math.log2(0.5 / a / (31 / b)), abs=0.01)

    def test_one_verb_in_two_parts_and_two_verbs_in_one(self):
        rows = verbgraph.compare("hr:news", "hr:novels", verb="donijeti").collocations
        sides = {row.word: (row.side, row.count_a, row.count_b) for row in rows}
        assert (sides["odluka"], sides["vijest"]) == (("a", 20, 0), ("both", 4, 4))
        assert not {"ana", "kletva"} & set(sides)
        rows = verbgraph.contrast("donijeti", "ljubiti").collocations
        assert [row.word for row in rows if row.side == "b"] == ["ruka"]

    def test_the_commands_print_tables_and_rows(self, cli):
        for words, columns, shown in [
            ("sketch donijeti", "slot marker case word count logdice example", "odluka"),
            ("sketch donijeti --frames", "frame count share example", "object"),
            ("uses donijeti --with Kava", "left verb right sense source", "12 of 12 lines"),
            ("contrast donijeti ljubiti", "slot marker case word side", "more with ljubiti"),
            ("compare hr:news hr:novels", "verb side count_a count_b", "more in hr:novels"),
            ("compare hr:news hr --verb donijeti", "slot marker case word", "more with hr:news"),
            ("parts hr", "name tokens count", "novels"),
        ]:
            assert shown in cli(*words.split()).out
            first, *_ = json.loads(cli(*words.split(), "--format", "json").out)
            assert " ".join(first).startswith(columns)
        assert "kletva" not in cli("sketch", "donijeti").out.partition("logDice")[2]
        assert "news, novels" in cli("uses", "uzeti", "--part", "poems").refusal()
        assert "object" in cli("uses", "uzeti", "--slot", "objekt").refusal()
        assert "does not occur" in cli("compare", "hr:news", "hr", "--verb", "ljubiti").refusal()

    def test_collocations_reach_sparql_and_frac(self):
        values = {"collocations": {"lemma": "vratiti"}, "verbs-with": {"word": "Kuća"}}
        with verbgraph.open_sparql("hr") as session:
            for name in USAGE_QUERIES:
                answer = verbgraph.query(name, values.get(name))
                assert answer.rows
                assert session.query(name, values.get(name)) == answer
            quoted = session.query(
                'SELECT ?text { ?c a frac:Collocation ; frac:head/vg:lemma "ljubiti" ; '
                'rdfs:member/vg:lemma "ruka" ; frac:attestation/rdf:value ?text }'
            )
        assert quoted.rows == [(verbgraph.sketch("ljubiti").collocations[0].example,)]

    def test_the_concordance_stays_at_home_and_serves_every_release(self, built, home, tmp_path):
        def reaches_the_secret():
            return any(SECRET in line.right for line in verbgraph.uses("ljubiti", name="hr").lines)

        verbgraph.export("hr", "turtle", tmp_path / "hr.ttl")
        literals = set(map(str, rdflib.Graph().parse(tmp_path / "hr.ttl").objects()))
        assert not any(SECRET in literal for literal in literals)
        verbgraph.curate("hr", "add", "uzeti", "antonymy", "dati")
        assert reaches_the_secret()
        assert verbgraph.sketch("dati").collocations == ()
        typical = verbgraph.sketch("donijeti", limit=2).collocations

        verbgraph.drop("hr")
        verbgraph.load(tmp_path / "hr.ttl")
        assert reaches_the_secret()

        shutil.move(home / "concordances", tmp_path)
        from_graph = verbgraph.sketch("donijeti", limit=2).collocations
        assert [(key(row), row.example) for row in from_graph] == [
            (key(row), row.example) for row in typical
        ]
        assert verbgraph.compare("hr", "hr").verbs
        with pytest.raises(verbgraph.NotFoundError, match="This home has no concordance"):
            reaches_the_secret()
        shutil.move(tmp_path / "concordances", home)


def test_a_frequent_verb_has_exact_counts_and_a_sample_of_lines(graph, tmp_path):
    text = clause("uzeti", "pas", "kost") * 4_000 + clause("uzeti", thing="novac") * 2_000
    verbgraph.build(write(tmp_path / "a.conllu", text), "hr", settings=USAGE)
    found = verbgraph.sketch("uzeti")
    assert (found.frequency, found.lines) == (6_000, 5_000)
    money = next(row for row in found.collocations if row.word == "novac")
    assert money.count == 2_000
    assert 1_600 < money.lines == verbgraph.uses("uzeti", word="novac", limit=1).matching < 1_730


def test_a_concordance_of_format_1_is_found_and_read(graph, home):
    stored = ROOT / "tests" / "data" / "concordance-format-1"
    shutil.copytree(stored / "concordances", home / "concordances", dirs_exist_ok=True)
    verbgraph.load(stored / "hr.ttl")
    found = verbgraph.sketch("donijeti")
    assert [(part.name, part.count) for part in found.parts] == [("news", 60), ("novels", 60)]
    rows = verbgraph.sketch("donijeti", part="novels").collocations
    assert sum(row.count for row in rows if row.slot == "object") == 60
    lines = verbgraph.uses("donijeti", word="kava", sort="source").lines
    assert len(lines) == next(row.count for row in rows if row.word == "kava")
    assert {(line.verb, line.part, line.frame) for line in lines} == {
        ("Donijeti", "novels", "object")
    }
    assert all(line.right.startswith(" kava") and line.sense for line in lines)

    (folder,) = (stored / "concordances").iterdir()
    write(home / "concordances" / folder.name / "format.json", '{"format": 2}')
    with pytest.raises(verbgraph.InputError, match="written by a later verbgraph"):
        verbgraph.uses("donijeti")


def test_a_resource_built_without_usage_says_that_a_rebuild_adds_it(demo, cli):
    assert demo.steps == list(PAPER.steps)
    for words in ("sketch kupiti", "uses kupiti", "contrast kupiti prodati", "parts demo"):
        assert "A rebuild adds these" in cli(*words.split()).refusal()


@needs_shared
def test_counts_on_a_gold_treebank_are_the_obvious_ones(graph):
    path = SHARED / "corpora" / "treebanks" / "hr_set-ud-test.conllu"
    verbgraph.build(path, "hr", settings=verbgraph.Settings(steps="usage", trust_lemmas=True))
    with xopen(path, threads=0) as stream:
        text = stream.read()
    nouns = {m.lower() for m in re.findall(r"\t([^\t]+)\tNOUN\t", text)}
    nouns -= {m.lower() for m in re.findall(r"\t([^\t]+)\t(?:PRON|DET|NUM|ADV|ADP)\t", text)}
    verbs = [row[0] for row in verbgraph.query("frequent-verbs", {"limit": 40}).rows]
    expected = {k: n for k, n in obvious_counts(text).items() if k[0] in verbs and k[-1] in nouns}
    assert len(expected) > 500
    assert {k: n for k, n in counts(verbs).items() if k[-1] in nouns} == expected


def test_parts_can_be_the_values_of_a_metadata_key(graph, cli, tmp_path):
    documents = [("", 1), ("# Genre = Poem\n", 2), ("# Genre = law\n", 3)]
    text = "".join(f"# newdoc\n{about}" + clause("uzeti", "pas") * n for about, n in documents)
    path = write(tmp_path / "a.conllu", text)
    build = ("build", path, "--lang", "hr", "--steps", "usage", "--part-by")
    assert "genre" in cli(*build, "kind").refusal().partition("\n")[2]
    assert cli(*build, "GENRE").code == 0
    found = {part.name: part.count for part in verbgraph.parts("hr")}
    assert found == {"unstated": 1, "Poem": 2, "law": 3}
