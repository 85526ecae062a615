"""The manual agrees with the code, and its links lead somewhere."""

import re
import tomllib

import typer
import yaml

from scripts import reference
from tests.support.corpora import ROOT
from tests.support.manual import anchors, examples, page, prose, section
from verbgraph.cli import app

PACKAGES = ("verbgraph", "loaders", "exports", "queries", "kg")
PAGES = [
    file
    for files in ("*.md", "docs/**/*.md", "kg/lang/*/*.md", "labels/*.md")
    for file in ROOT.glob(files)
]
SOURCES = [
    file
    for folder in (*PACKAGES, "bench", "scripts")
    for suffix in ("py", "toml", "cypher", "rq", "html")
    for file in (ROOT / folder).rglob(f"*.{suffix}")
]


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
    named = set(re.findall(r"docs/[\w/-]+\.\w+(?:#[\w-]+)?", text))
    assert "docs/packs.md" in named
    assert [link for link in named if not leads_somewhere(ROOT, link)] == []


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\((docs/[\w/-]+\.md)\)", section(page("README.md"), "Manual")))
    assert listed == {file.relative_to(ROOT).as_posix() for file in ROOT.glob("docs/**/*.md")}


def test_the_reference_is_current():
    stale = [path.name for path, text in reference.pages().items() if page(path) != text]
    assert stale == [], "Run `uv run python scripts/reference.py`."


def test_every_command_that_is_shown_exists_with_its_options():
    """Some examples need the reader's own files, so test_docs.py cannot run them."""
    commands = dict(reference.leaf_commands(typer.main.get_command(app)))
    text = "".join(map(page, PAGES))
    lines = re.findall(r"(?m)(?:^|`|run (?:--rm )?)verbgraph ([a-z][^`#\n]*)", shell_text(text))
    assert len(lines) > 100
    for line in lines:
        (name,) = (name for name in commands if f"{line} ".startswith(f"{name} "))
        known = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert set(re.findall(r"--[\w-]+", line)) <= known, line


def shell_text(text):
    """Keep the shell examples, and the commands that a sentence quotes."""
    return "\n".join([*examples(text, "sh"), *re.findall(r"`verbgraph [^`]*`", prose(text))])


def test_every_environment_variable_is_listed():
    source = "".join(page(file) for name in PACKAGES for file in (ROOT / name).rglob("*.py"))
    listed = section(page("docs/operations.md"), "Environment variables")
    assert set(re.findall(r"VERBGRAPH_\w+", source)) == set(re.findall(r"VERBGRAPH_\w+", listed))


def test_the_citation_is_of_this_version():
    project = tomllib.loads(page("pyproject.toml"))["project"]
    assert yaml.safe_load(page("CITATION.cff"))["version"] == project["version"]
