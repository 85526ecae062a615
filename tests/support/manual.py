"""Reading the manual's Markdown."""

import re

from tests.support.corpora import ROOT

_FENCED = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(text):
    """Return the language and the content of each fenced block."""
    return _FENCED.findall(text)


def examples(text, language):
    found = [content for kind, content in blocks(text) if kind == language]
    assert found
    return found


def prose(text):
    return _FENCED.sub("", text)


def section(text, heading):
    """Return what stands between a heading and the next one."""
    return re.split(r"\n#+ ", text.split(f"# {heading}\n")[1])[0]


def table(text):
    """Return the cells of a text's table, header first."""
    lines = (line for line in text.splitlines() if line.startswith("| "))
    rows = (re.split(r"(?<!\\)\|", line)[1:-1] for line in lines)
    return [[cell.strip().replace("\\|", "|") for cell in row] for row in rows]


def anchors(text):
    """Return the fragment that links to each heading."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
