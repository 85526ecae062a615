"""The collocations of verbs by cordex, the peer of the step `usage`.

It installs a package called `tests`, which would hide ours, so it is no dependency. Bring it for
one run: uv run --group bench --with cordex python -m bench usage
"""

import io
from contextlib import redirect_stderr
from importlib import import_module

from bench.inputs.corpora import fields
from bench.timing import timed

# Each structure is a verb with a chain of dependents, and those have a label and a part of speech.
_STRUCTURES = (
    [("nsubj", "NOUN")],
    [("obj", "NOUN")],
    [("iobj", "NOUN")],
    [("advmod", "ADV")],
    [("obl", "NOUN"), ("case", "ADP")],
)


def _structure(number, chain):
    words = list(enumerate([("#", "VERB"), *chain], 1))
    components = "".join(f'<component cid="{n}" type="core"/>' for n, _ in words)
    links = "".join(
        f'<dependency from="{n - 1 or "#"}" to="{n}" label="{label}"/>' for n, (label, _) in words
    )
    definitions = "".join(
        f'<component cid="{n}"><restriction type="morphology"><feature POS="{pos}"/></restriction>'
        '<representation><feature rendition="lemma"/></representation></component>'
        for n, (_, pos) in words
    )
    return (
        f'<syntactic_structure id="{number}" type="collocation"><components>{components}'
        f"</components><dependencies>{links}</dependencies><definition>{definitions}</definition>"
        "</syntactic_structure>"
    )


def cordex_rate(corpus):
    """Return the tokens a second at which it writes a corpus's collocations with their logDice."""
    given, structures, out = (corpus.with_name(f"cordex.{end}") for end in ("conllu", "xml", "tsv"))
    sentences = corpus.read_text("utf-8").strip().split("\n\n")
    # It fails on a sentence that has no id.
    numbered = (f"# sent_id = {n}\n{sentence}\n\n" for n, sentence in enumerate(sentences))
    given.write_text("".join(numbered), "utf-8")
    definitions = "".join(_structure(*each) for each in enumerate(_STRUCTURES, 1))
    structures.write_text(f'<structures system_type="UD">{definitions}</structures>')
    pipeline = import_module("cordex").Pipeline(str(structures), lang="hr")
    with redirect_stderr(io.StringIO()):  # its progress bars
        seconds = timed(lambda: pipeline(str(given)).write(str(out)))
    if out.read_bytes().count(b"\n") < 2:
        raise RuntimeError("cordex found no collocations")
    return fields(given)["pos"].count() / seconds
