"""The table of uses: what it reads from each label scheme, and how it is sampled."""

from collections import Counter

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.support.corpora import write
from tests.support.usage_data import clause, conllu, obvious_counts, random_corpus
from verbgraph import Settings
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.words import job_with_words, listed_words, use_counter
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.usage import uses as table
from verbgraph.kg.usage.collocations import ranked
from verbgraph.kg.usage.examples import goodness
from verbgraph.loaders.corpus.files import find_files

EVERY_VERB = Settings(min_verb_frequency=1)


def uses_of(folder, text, lang="hr", most=5000, **options):
    pack, files = load_pack(lang), find_files([write(folder / "a.conllu", text)], SILENT)
    job = job_with_words(pack, use_counter(pack, EVERY_VERB))
    counted = count_corpus(files, job, EVERY_VERB, SILENT, **options)
    lexicon = listed_words(counted, pack, EVERY_VERB)
    return table.Uses(counted.counts["uses"], lexicon, {}, folder, most)


def sampled(uses):
    return table.UseTables(*map(pl.concat, zip(*uses.samples(), strict=True)))


SCHEMES = {
    "ud": (
        "hr",
        "Ana,Ana,PROPN,3,nsubj se,sebe,PRON,3,expl,Reflex=Yes vratila,vratiti,VERB,0,root "
        "brzo,brzo,ADV,3,advmod u,u,ADP,6,case kuću,kuća,NOUN,3,obl,Case=Acc "
        "vlakom,vlak,NOUN,3,obl,Case=Ins spavati,spavati,VERB,3,xcomp,VerbForm=Inf",
        "vratiti",
        "se + indirect Ins + u Acc + infinitive",
        "subject ana; reflexive sebe; adverb brzo; prepositional u Acc kuća; indirect Ins vlak; "
        "infinitive spavati",
    ),
    "setimes": (
        "hr",
        "Kaže,kazati,V,0,Pred,_,Vmr3s se,sebe,P,1,Aux,_,Px--sa u,u,S,1,Prep,_,Sl "
        "gradu,grad,N,3,Adv,_,Ncmsl da,da,C,1,Sub,_,Cs pada,padati,V,5,Pred,_,Vmr3s "
        "kiša,kiša,N,6,Sb,_,Ncfsn",
        "kazati",
        "se + u Loc + da clause",
        "reflexive sebe; prepositional u Loc grad; clause da padati",
    ),
    "tiger": (
        "de",
        "Sie,sie,PRON,2,sb hat,haben,AUX,0,root ihm,ihm,PRON,7,da,Case=Dat "
        "Geld,Geld,NOUN,7,oa,Case=Acc zur,zu,ADP,7,cvc Verfügung,Verfügung,NOUN,5,nk,dat|sg|fem "
        "gestellt,stellen,VERB,2,oc,_,VVPP",
        "stellen",
        "indirect Dat + object + zu Dat",
        "subject sie; indirect Dat ihm; object geld; prepositional zu Dat verfügung",
    ),
    "tiger, with zu inside": (
        "de",
        "Er,er,PRON,2,sb hört,hören,VERB,0,root auf,auf,ADP,2,svp "
        "anzurufen,anrufen,VERB,2,oc,_,VVIZU",
        "aufhören",
        "zu infinitive",
        "subject er; infinitive zu anrufen",
    ),
    "clearnlp": (
        "en",
        "It,it,PRON,3,nsubjpass,Case=Nom was,be,AUX,3,auxpass drawn,draw,VERB,0,root "
        "out,out,ADP,3,prep of,of,ADP,4,prep water,water,NOUN,5,pobj "
        "for,for,ADP,3,prep him,he,PRON,7,pobj,Case=Acc to,to,PART,10,aux dry,dry,VERB,3,xcomp",
        "draw",
        "object + for + out of + to infinitive",
        "object it; prepositional out of water; prepositional for he; infinitive to dry",
    ),
    "ud, with conjuncts": (
        "hr",
        "Daje,dati,VERB,0,root kruh,kruh,NOUN,1,obj,Case=Acc i,i,CCONJ,4,cc "
        "sir,sir,NOUN,2,conj,Case=Acc u,u,ADP,6,case školi,škola,NOUN,1,obl,Case=Loc "
        "vrtiću,vrtić,NOUN,6,conj,Case=Loc na,na,ADP,9,case trgu,trg,NOUN,6,conj,Case=Loc "
        "on,on,PRON,11,nsubj pekar,pekar,NOUN,2,conj djeci,dijete,NOUN,1,obj,Case=Dat",
        "dati",
        "indirect Dat + object + na Loc + u Loc",
        "object kruh; object sir; prepositional u Loc škola; prepositional u Loc vrtić; "
        "prepositional na Loc trg; indirect Dat dijete",
    ),
    "tiger, with conjuncts": (
        "de",
        "Kauft,kaufen,VERB,0,root Äpfel,Apfel,NOUN,1,oa Birnen,Birne,NOUN,2,cj "
        "und,und,CCONJ,3,cd Nüsse,Nuss,NOUN,4,cj",
        "kaufen",
        "object",
        "object apfel; object birne; object nuss",
    ),
    "clearnlp, with conjuncts": (
        "en",
        "Draw,draw,VERB,0,root with,with,ADP,1,prep pen,pen,NOUN,2,pobj ink,ink,NOUN,3,conj "
        "and,and,CCONJ,4,cc chalk,chalk,NOUN,4,conj of,of,ADP,6,prep lime,lime,NOUN,7,pobj "
        "clay,clay,NOUN,8,conj it,it,PRON,1,dobj",
        "draw",
        "object + with",
        "prepositional with pen; prepositional with ink; prepositional with chalk; object it",
    ),
    "a passive participle": (
        "hr",
        "Donesena,donijeti,ADJ,2,amod,_,Appfsny odluka,odluka,NOUN,4,nsubj je,biti,AUX,4,aux "
        "donesena,donijeti,ADJ,0,root,_,Appfsny brzo,brzo,ADV,4,advmod pa,pa,CCONJ,7,cc "
        "vrijedi,vrijediti,VERB,4,conj",
        "donijeti",
        "object",
        "object odluka; adverb brzo",
    ),
    "a participle as a complement": (
        "hr",
        "Smatra,smatrati,VERB,0,root to,taj,DET,1,obj riješenim,riješiti,ADJ,1,xcomp,_,Appnsiy",
        "smatrati",
        "object",
        "object taj",
    ),
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_scheme_gives_the_same_kind_of_slots(tmp_path, scheme):
    lang, words, verb, frame, slots = SCHEMES[scheme]
    uses, dependents = sampled(uses_of(tmp_path, conllu(words), lang))
    (use,) = uses.filter(verb=verb).to_dicts()
    assert (use["frame"], use["passive"]) == (frame, scheme in ("clearnlp", "a passive participle"))
    filled = dependents.filter(id=use["id"]).select("slot", "marker", "case", "word").drop_nulls()
    assert "; ".join(" ".join(filter(None, row)) for row in filled.iter_rows()) == slots


def test_a_use_knows_its_head_its_neighbours_and_its_names(tmp_path):
    lang, words, *_ = SCHEMES["ud"]
    uses, dependents = sampled(uses_of(tmp_path, clause("pasti", "kiša") + conllu(words), lang))
    rain, sleep, back = uses.to_dicts()
    assert (sleep["head"], sleep["head_use"], back["head"]) == ("vratiti", back["id"], None)
    assert (rain["near"], back["near"]) == (["kiša"], ["ana", "brzo", "kuća"])
    assert (back["place"] - rain["place"], back["source"]) == (1, "a.conllu:7")
    assert dependents.filter("name")["word"].to_list() == ["ana"]


def test_the_sample_is_each_verbs_lowest_ids_however_the_corpus_is_cut(tmp_path, monkeypatch):
    text = random_corpus(1, 300)
    whole = uses_of(tmp_path, text, most=20)
    expected, (every,) = sampled(whole), whole.shards()
    lowest = every.uses.sort("verb", "id").group_by("verb", maintain_order=True).head(20)
    assert expected.uses["id"].to_list() == lowest["id"].to_list()
    assert every.uses["id"].n_unique() == 300

    monkeypatch.setattr(table, "_ROWS_AT_ONCE", 25)
    cut = uses_of(tmp_path, text, most=20, shard_bytes=20_000)
    assert len(list(cut.samples())) > 1
    for found, wanted in zip(sampled(cut), expected, strict=True):
        assert_frame_equal(*(t.drop("place", "document", strict=False) for t in (found, wanted)))

    counts = Counter()
    for row in pl.concat(cut.tallies()).filter(pl.col("slot") != "adverb").collect().to_dicts():
        counts[tuple(row[name] for name in table.COLLOCATION)] += row["count"]
    assert counts == obvious_counts(text)


def test_a_good_example_is_short_whole_and_plain():
    best_first = [
        "She drew the curtain and went to bed.",
        "She drew the curtain, sighed, and went to bed.",
        "She drew the curtain (see page 12) at last.",
        "drew the curtain and went to bed",
        "She drew the curtain " + "and went on " * 20 + "to bed.",
    ]
    scores = pl.DataFrame({"text": best_first}).select(goodness(pl.col("text")))[:, 0].to_list()
    assert scores == sorted(set(scores), reverse=True)
    assert scores[0] == 1 > pl.select(goodness(pl.lit(best_first[0]), rare_words=1)).item()


def test_a_word_that_goes_with_any_verb_or_a_rare_case_is_not_typical():
    rows = [
        ("adverb", "", "natrag", 12, 100),
        ("adverb", "", "onda", 12, 50_000),
        ("clause", "", "biti", 12, 100),
        ("object", "", "novac", 12, 50_000),
        ("object", "Gen", "novac", 5, 50_000),
    ]
    counts = pl.DataFrame(rows, ["slot", "case", "word", "count", "word_count"], orient="row")
    counts = counts.with_columns(
        verb=pl.lit("vratiti"), marker=pl.lit(""), slot_count=60, verb_share=1e-4
    )
    slots = counts[[n for n, row in enumerate(rows) for _ in range(row[3])]].with_row_index("id")
    text = pl.col("id").cast(pl.String)
    lines = slots.select("id", "verb", passage="id", document=0, goodness=1, text=text, source=text)
    found = ranked(counts, lines, slots.select("id", *table.COLLOCATION, name=False))
    assert found.filter("typical").select("word", "case").rows() == [("natrag", ""), ("novac", "")]
