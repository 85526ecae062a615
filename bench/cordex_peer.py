"""The collocations of verbs by cordex, the peer of the step `usage`.

It installs a package called `tests`, which would hide ours, so it is no dependency. Bring it for
one run: uv run --with cordex python -m bench usage
"""

import io
import logging
from contextlib import redirect_stderr
from importlib import import_module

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


def count_collocations(path):
    """Write a corpus's collocations with their logDice beside it, and return their number."""
    structures, out = path.with_suffix(".xml"), path.with_suffix(".tsv")
    definitions = "".join(_structure(*each) for each in enumerate(_STRUCTURES, 1))
    structures.write_text(f'<structures system_type="UD">{definitions}</structures>')
    # It draws progress bars, and warns of every sentence that has no id.
    logging.disable(logging.WARNING)
    try:
        with redirect_stderr(io.StringIO()):
            import_module("cordex").Pipeline(str(structures), lang="hr")(str(path)).write(str(out))
    finally:
        logging.disable(logging.NOTSET)
    return out.read_bytes().count(b"\n") - 1
