"""Parsed sentences, written on one line."""


def tree(words):
    """Write CoNLL-U from words like `form:TAG:head:label` or `form/lemma:TAG:head:label`."""
    lines = []
    for number, word in enumerate(words.split(), 1):
        spelling, tag, head, label = word.split(":")
        form, _, lemma = spelling.partition("/")
        lines.append(f"{number}\t{form}\t{lemma or form}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
    return "".join(lines) + "\n"
