"""What the XML formats share."""

from collections.abc import Iterator
from contextlib import contextmanager

from verbgraph.kg.base.errors import InputError


@contextmanager
def refusing_control_characters() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if "XML compatible" not in str(error):
            raise
        raise InputError(
            "A lemma, a note or a text holds a control character, which XML cannot express.",
            "Remove it from the input, or export as RDF, TSV or a release.",
        ) from error
