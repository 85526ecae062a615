"""The manual agrees with the code, and its links lead somewhere."""

import re
import tomllib

import yaml

import verbgraph
from tests.support.corpora import ROOT
from tests.support.manual import anchors, examples, page, prose, section, table
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES

PACKAGES = ("verbgraph", "loaders", "exports", "queries", "kg")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("kg/lang/*/*.md")]
SOURCES = [
    file
    for folder in (*PACKAGES, "bench", "scripts")
    for suffix in ("py", "toml", "cypher", "rq", "html")
    for file in (ROOT / folder).rglob(f"*.{suffix}")
]
GRAPH = page("docs/graph.md")


def leads_somewhere(folder, link):
    path, _, fragment = link.partition("#")
    target = folder / path
    return target.exists() and (not fragment or fragment in anchors(page(target)))


def test_links_between_pages():
    links = [
        (file, file.name + link if link.startswith("#") else link)
        for file in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page(file)))
    ]
    assert len(links) > 100
    assert [(f.name, link) for f, link in links if not leads_somewhere(f.parent, link)] == []


def test_the_pages_that_the_source_names():
    text = "".join(map(page, [*SOURCES, "docker-compose.yml"]))
    named = set(re.findall(r"docs/[\w-]+\.\w+(?:#[\w-]+)?", text))
    assert "docs/packs.md" in named
    assert [link for link in named if not leads_somewhere(ROOT, link)] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", section(page("README.md"), "Manual")))
    assert listed == {file.name for file in ROOT.glob("docs/*.md")}


def test_every_named_query_and_public_function_is_named():
    manual = page("docs/commands.md") + page("docs/queries.md")
    names = [f"`{query.name}`" for query in verbgraph.named_queries()]
    names += [f"`{name}(" for name in verbgraph.__all__ if name.islower()]
    assert [name for name in names if name not in manual] == []


def test_every_environment_variable_is_listed():
    source = "".join(page(file) for name in PACKAGES for file in (ROOT / name).rglob("*.py"))
    listed = section(page("docs/operations.md"), "Environment variables")
    assert set(re.findall(r"VERBGRAPH_\w+", source)) == set(re.findall(r"VERBGRAPH_\w+", listed))


def test_the_diagram_is_the_schema():
    (diagram,) = examples(GRAPH, "mermaid")
    drawn = {
        (source, edge_type, target)
        for source, label, target in re.findall(r"(\w+) -->\|(.*)\| (\w+)", diagram)
        for edge_type in re.findall(r"[A-Z_]+", label)
    }
    assert drawn == {(e.source.label, e.edge_type, e.target.label) for e in EDGE_TYPES.values()}


def test_the_tables_of_properties_are_the_schema():
    def code(cell):
        return set(re.findall(r"`(\w+)`", cell))

    scores = {name for row in table(section(GRAPH, "Scores")) for name in code(row[0])}
    documented = {
        name: code(properties) | (scores if properties.startswith("scores") else set())
        for names, properties, _ in table(section(GRAPH, "Nodes") + section(GRAPH, "Edges"))
        for name in code(names)
    }
    for kind in NODE_TYPES.values():
        for label in kind.sublabels.values():
            documented[kind.label] |= documented.pop(label)
    kinds = {n.label: n for n in NODE_TYPES.values()} | {
        e.edge_type: e for e in EDGE_TYPES.values()
    }
    assert documented == {
        name: {each.name for each in kind.properties}.union(*(part.lists for part in kind.parts))
        for name, kind in kinds.items()
    }


def test_the_citation_is_of_this_version():
    project = tomllib.loads(page("pyproject.toml"))["project"]
    assert yaml.safe_load(page("CITATION.cff"))["version"] == project["version"]
