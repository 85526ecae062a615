"""Finding a pair's verbs in a sentence. Brackets show the first verb, and braces the second."""

import re
import unicodedata

import pytest

import verbgraph


@pytest.mark.parametrize(
    ("lang", "lemmas", "marked"),
    [
        ("hr", "kupovati,prodavati", "Kupac [kupuje] i {prodaje} stanove."),
        ("hr", "doći,otići", "[Došla] je, vidjela i {otišla}."),
        ("hr", "dati,pisati", "[Daj] mu da {piše}."),
        ("hr", "čitati,reći", unicodedata.normalize("NFD", "🙂 {Rekao} je da [čita].")),
        ("hr", "kupiti,prodati", "Kupio je auto, a kuću je [kupio] i {prodao}."),
        ("de", "anfangen,aufhören", "Er [fing] an dem Tag [an] und {hörte} nie {auf}."),
        ("de", "stehen,aufstehen", "Sie {stand} {auf} und [stand] am Fenster."),
        ("de", "einladen,zusagen", "Sie wurde [eingeladen], ohne {zuzusagen}."),
        ("de", "fragen,antworten", "Wer [fragt], dem wird ohne Antworten nie {geantwortet}."),
        ("en", "give up,try", "She {tried} it twice and [gave] it [up]."),
        ("en", "buy,sell", "The buyer [bought] what they {sold}."),
        ("en", "buy,sell", "He [buys] nothing."),
        ("sl", "kupiti,prodati", "Hišo je [kupil] in {prodal}."),
    ],
)
def test_both_verbs_are_found(lang, lemmas, marked):
    text = re.sub(r"[][{}]", "", marked)
    first, second = verbgraph.find_verbs(text, *lemmas.split(","), lang)
    spans = [(*span, "[]") for span in first] + [(*span, "{}") for span in second]
    for start, end, (left, right) in sorted(spans, reverse=True):
        text = f"{text[:start]}{left}{text[start:end]}{right}{text[end:]}"
    assert text == marked
