"""Write the manual's reference, docs/reference/, from the code.

    uv run python scripts/reference.py

Its words are those of `--help`, the public docstrings, the schema and the queries' headers, so
correct them there. A test fails while the committed pages differ from what this script writes.
"""

import dataclasses
import inspect
import pkgutil
import re
from collections import defaultdict
from pathlib import Path

import typer

import verbgraph
from verbgraph.cli import app
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES
from verbgraph.kg.schema.algebra import LINK_TYPES
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.queries import RULES

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "<!-- Made by `uv run python scripts/reference.py`. Do not edit. -->"
ROW_OPTIONS = ("--format", "--out", "--force")

# What is limited, its limit, and what happens past it. `{module:NAME}` stands for that constant.
LIMITS = """
a line of a corpus | {loaders.text:BLOCK_BYTES} | the build stops
a parsed sentence | {loaders.corpus.faults:MAX_WORDS} words | it is skipped as malformed
a paragraph of raw text | {loaders.corpus.faults:MAX_WORDS} characters | it is cut
a TEI file | {loaders.raw.tei:MAX_TEI_BYTES} | refused
a resource's name | 64 letters, digits, `_`, `.` and `-` | refused
a relation's evidence | {kg.relations.counts:EVIDENCE_SENTENCES} sentences of \
{kg.relations.counts:EVIDENCE_CHARACTERS} characters | cut
text for verbs' uses and relations (`--sample-above`) | {settings:SAMPLE_TOKENS} tokens | sampled
a verb's concordance | {kg.schema.usage:SAMPLED_USES} lines | sampled
text for noun clusters | {kg.aspect.text:_MOST_TOKENS} tokens | sampled
text for links between verbs | {kg.relations.evidence:LINKED_TOKENS} tokens | sampled
events of one sentence | {kg.events.pairs:MAX_RELATED} | related in runs of that length
`*` in a pattern | {kg.lang.patterns:_MOST_GAPS}, of {kg.schema.verbs:WIDEST_GAP} tokens | refused
a pattern's spellings | {kg.lang.patterns:_MOST_SPELLINGS} | refused
a pack's tree patterns | {kg.lang.tree_patterns:_MOST_PATTERNS} | refused
a model, unpacked | {kg.base.model_files:MAX_BYTES} | refused
a file or archive for `load` | {loaders.text:MAX_TEXT_BYTES} | refused
a release's archive, unpacked | {loaders.archives:_MOST_UNPACKED_BYTES} | refused
a table, or VerbOcean text | {loaders.table_files:_MOST_LINES} lines; millions are untried | refused
a lemma in a table | {loaders.pairs:_LONGEST_LEMMA} characters | refused
XML | 256 levels, and 10 MB of text between two tags | refused
cycles that `check` tries in a document | 1,000, or 100 for `DURING` | it may miss the shortest
a conflict's explanation | {release.conflicts:_QUOTED_LINKS} links | the column `links` has them all
a query's time (`--timeout`) | {settings:QUERY_SECONDS} s; \
{settings:SERVED_SECONDS} s in `serve` | stopped
a query's rows (`--max-rows`) | {settings:QUERY_ROWS}; {settings:SERVED_ROWS} in `serve` | refused
a query's answer | {settings:QUERY_BYTES}; {web.query_runner:MOST_BYTES} in `serve` | refused
a SPARQL query's memory, on Linux | {kg.sparql.worker:_MEMORY_BYTES} | stopped
queries at a time in `serve` | {web.query_runner:_MOST_AT_ONCE} | the others wait
a request to `serve` | a body of {web.guard:MOST_BODY_BYTES}, \
and a URL of {web.guard:MOST_URL_BYTES} | refused
"""


def table(header, rows):
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def one_line(text):
    return " ".join((text or "").split())


def leaf_commands(group, path=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from leaf_commands(command, f"{path}{name} ")
        else:
            yield path + name, command


def argument_usage(argument):
    word = (argument.metavar or argument.name.upper()) + ("" if argument.nargs == 1 else "...")
    return argument.metavar or (word if argument.required else f"[{word}]")


def parameter_help(parameter):
    default = parameter.show_default
    if not isinstance(default, str):
        default = None if parameter.default is False else parameter.default
    shown = "" if default in (None, (), []) else f" Default: {default}."
    return one_line(parameter.help).replace("*", r"\*") + shown


def commands_page():
    yield "# Commands"
    yield (
        "Results go to standard output, and progress and errors to standard error. The exit code "
        "is 0, 1 for a failed check, 2 for bad input or a server that cannot be used, 130 after "
        "Ctrl-C and 141 after a closed pipe. Commands that print rows take `--format table`, "
        "`tsv`, `json` or `xlsx`, save them with `--out FILE`, and replace a file of yours only "
        "with `--force`. Other options are explained where they first appear, and "
        "`verbgraph COMMAND --help` explains them all. `verbgraph --version` gives the version."
    )
    explained = set()
    for name, command in leaf_commands(typer.main.get_command(app)):
        usage, new, known = [name], [], []
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            if is_option:
                spellings = [*parameter.opts, *parameter.secondary_opts]
                usage += [f"{spellings[0]} {parameter.name.upper()}"] * parameter.required
            else:
                spellings = [argument_usage(parameter)]
                usage.insert(len([word for word in usage if word[0] != "-"]), spellings[0])
            line = f"- {code(spellings)}: {parameter_help(parameter)}"
            if line not in explained:
                new.append(line)
            elif is_option and not parameter.required:
                known.append(spellings[0])
            explained.add(line)
        yield f"### `{' '.join(usage)}`"
        if set(ROW_OPTIONS) <= set(known):
            known = [option for option in known if option not in ROW_OPTIONS]
        yield one_line(command.help) + (f" It also takes {code(known)}." if known else "")
        if new:
            yield "\n".join(new)


def call_of(name, function):
    """Write a signature without its types and defaults. `=` marks what may be left out."""
    words = [
        "*" * (each.kind is each.VAR_POSITIONAL)
        + each.name
        + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "reporter")
    ]
    return f"{name}({', '.join(words)})"


def summary_of(name, value):
    first = one_line((value.__doc__ or "").partition("\n\n")[0])
    # A dataclass without a docstring is given its signature as one.
    return "" if first.startswith(f"{name}(") else first


def methods_of(kind):
    return [
        call_of(name, value) if inspect.isfunction(value) else name
        for name, value in vars(kind).items()
        if name[0] != "_" and (inspect.isfunction(value) or isinstance(value, property))
    ]


def class_line(name, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    members = [each.name for each in fields] + methods_of(kind)
    has = f"It has {code(members)}." if members else ""
    return one_line(f"- **`{name}`** {summary_of(name, kind)} {has}")


def python_page():
    public = {name: getattr(verbgraph, name) for name in sorted(verbgraph.__all__)}
    functions = {name: value for name, value in public.items() if inspect.isfunction(value)}
    classes = {name: value for name, value in public.items() if inspect.isclass(value)}
    yield "# The Python API"
    yield (
        "All these names belong to `verbgraph`, and [the guide](../python.md) has examples. "
        "A parameter with `=` may be left out, and `help(verbgraph.build)` shows types, "
        "defaults and details. Most functions also take `reporter=`."
    )
    yield "## Functions"
    yield "\n".join(
        one_line(f"- `{call_of(name, function)}` {summary_of(name, function)}")
        for name, function in functions.items()
    )
    yield "## Classes"
    records = [n for n, k in classes.items() if dataclasses.is_dataclass(k) and not methods_of(k)]
    records.remove("Settings")
    yield "\n".join(class_line(name, kind) for name, kind in classes.items() if name not in records)
    yield f"The other classes are plain results, whose fields `help()` lists: {code(records)}."
    yield "## Constants"
    yield code(name for name in public if name not in functions | classes) + "."


def properties_of(kind):
    lists = {name: each for part in kind.parts for name, each in part.lists.items()}
    return {each.name: each for each in kind.properties} | lists


def diagram():
    arrows = defaultdict(list)
    for kind in EDGE_TYPES.values():
        arrows[kind.source.label, kind.target.label].append(kind.edge_type)
    lines = (f'  {a} -->|"{",<br>".join(types)}"| {b}' for (a, b), types in arrows.items())
    return "\n".join(["```mermaid", "flowchart TB", *lines, "```"])


def kind_row(names, kind, scores):
    own = list(properties_of(kind))
    if set(scores) <= set(own):
        rest = [name for name in own if name not in scores]
        return [names, kind.meaning, ", ".join(filter(None, ["the scores", code(rest)]))]
    return [names, kind.meaning, code(own)]


def property_rows(scores):
    meanings = defaultdict(dict)
    for kind in (*NODE_TYPES.values(), *EDGE_TYPES.values()):
        for name, each in properties_of(kind).items():
            meanings[name][each.meaning] = None
    return [
        [f"`{name}`" + " (a score)" * (name in scores), "<br>".join(meanings[name])]
        for name in sorted(meanings)
    ]


def link_rows():
    same = defaultdict(list)
    for scheme, links in LINK_TYPES.items():
        for name, link in links.items():
            same[scheme, dataclasses.replace(link, turned=False)].append(
                f"`{name}`" + " (turned)" * link.turned
            )
    for (scheme, link), names in same.items():
        order = code(link.order) + ", not both equal" * link.proper
        yield [scheme, ", ".join(names), f"`{link.edge_type}`", order, link.owl_time or ""]


def schema_page():
    scores = list(properties_of(RELATIONS["similarity"]))
    yield "# The graph's schema"
    yield "[The graph](../graph.md) explains how to read it, and how it looks in RDF."
    yield diagram()
    yield "## Nodes"
    yield table(
        ["label", "meaning", "properties"],
        (kind_row(code([k.label, *k.sublabels.values()]), k, scores) for k in NODE_TYPES.values()),
    )
    yield "## Edges"
    yield table(
        ["type", "meaning", "properties"],
        (kind_row(f"`{kind.edge_type}`", kind, scores) for kind in EDGE_TYPES.values()),
    )
    yield "## Properties"
    yield table(["property", "meaning"], property_rows(scores))
    yield "## Temporal links"
    yield (
        "An edge leads from a to b. `a-` is the start of a, and `a+` is its end. A turned type is "
        "stored the other way round, so *x AFTER y* is a `BEFORE` edge from y to x."
    )
    yield table(["scheme", "type", "edge", "it means", "OWL-Time"], link_rows())


def queries_page():
    yield "# Named queries, rules and checks"
    yield "## Named queries"
    yield (
        "Run one as `verbgraph query NAME KEY=VALUE`. Each also takes `resource=`, and most give "
        "100 rows unless you set `limit=`. All but those marked † have a twin for `sparql`."
    )
    yield table(
        ["query", "answers"],
        (
            [
                f"`{one_line(f'{query.name} {without_usual_limit(query.parameters)}')}`"
                + " †" * (not query.sparql),
                query.answers,
            ]
            for query in verbgraph.named_queries()
        ),
    )
    yield "## Rules"
    yield "These [refine](../method.md#refinement) the relations, in this order."
    yield table(["rule", "what it does"], ([f"`{r.name}`", r.summary] for r in RULES.values()))
    yield "## Checks"
    checks = verbgraph.checks().items()
    yield table(["check", "what must hold"], ([f"`{name}`", text] for name, text in checks))


def without_usual_limit(usage):
    return usage.replace("[limit=100]", "")


def constant(match):
    value = pkgutil.resolve_name(f"verbgraph.{match[1]}")
    if not match[1].endswith("BYTES"):
        return f"{value:,.0f}"
    base = 1000 if value % 1000 == 0 else 1024
    power = max(power for power in range(4) if value % base**power == 0)
    return f"{value // base**power} {('bytes', 'KB', 'MB', 'GB')[power]}"


def limits_page():
    yield "# Limits"
    yield (
        "A corpus may have any size and any number of files. [Performance](../performance.md) "
        "gives times and memory, and [Quality](../quality.md) says how far to trust the results."
    )
    lines = re.sub(r"\{(.*?)\}", constant, LIMITS).strip().splitlines()
    yield table(["what", "limit", "past it"], (line.split(" | ") for line in lines))


def pages():
    """Return the text of each page, by its path."""
    writers = {
        "commands": commands_page,
        "python": python_page,
        "schema": schema_page,
        "queries": queries_page,
        "limits": limits_page,
    }
    return {
        FOLDER / f"{name}.md": "\n\n".join([NOTICE, *write()]) + "\n"
        for name, write in writers.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
