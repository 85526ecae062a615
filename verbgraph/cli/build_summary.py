"""What a build prints when it is done."""

from verbgraph.cli.output import show
from verbgraph.results import BuildSummary


def show_summary(summary: BuildSummary) -> None:
    resource = summary.resource
    counted = summary.tokens - summary.cached_tokens
    pace = f"counted at {counted / summary.counting_seconds:,.0f} tokens/s"
    if summary.cached_tokens:
        pace = f"{counted:,} tokens counted and the rest from the cache"
    kinds = ", ".join(f"{edges:,} {relation}" for relation, edges in summary.relations.items())
    show(f"Published {resource.name} (release {resource.release}) in {summary.seconds:.1f} s.")
    show(
        f"  corpus     {summary.tokens:,} tokens in {summary.sentences:,} sentences and "
        f"{summary.files:,} file(s), {pace}"
    )
    if len(summary.skipped):
        show(f"  skipped    {len(summary.skipped):,} malformed sentence(s)")
    show(f"  verbs      {resource.verbs:,} seen {summary.min_verb_frequency:,} times or more")
    if invented := len(summary.corrections):
        merged = summary.corrections["real"].count()
        show(f"  invented   {merged:,} merged with the real verb, {invented - merged:,} left out")
    show(f"  nouns      {summary.nouns:,} seen {summary.min_noun_frequency:,} times or more")
    for word, line in summary.findings.items():
        show(f"  {word:10} {line}")
    show(f"  relations  {resource.relations:,}{': ' if kinds else ''}{kinds}")
    show(f"  release    {summary.folder}")
