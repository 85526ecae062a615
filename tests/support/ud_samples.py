"""Small made-up UD corpora in languages that have no pack."""

from itertools import product

# Each group has verbs, as form/lemma, and the nouns that they all take.
HINDI = {
    "खाता/खाना पकाता/पकाना चखता/चखना": "रोटी चावल दाल सब्ज़ी आलू",
    "पढ़ता/पढ़ना लिखता/लिखना छापता/छापना": "किताब पत्र कहानी कविता लेख",
    "खोलता/खोलना तोड़ता/तोड़ना खटखटाता/खटखटाना": "दरवाज़ा खिड़की फाटक किवाड़ संदूक",
    "पहनता/पहनना धोता/धोना सिलता/सिलना": "कमीज़ कुर्ता धोती टोपी कोट",
}
JAPANESE = {
    "食べる/食べる 食う/食う 焼く/焼く": "パン 魚 肉 餅 卵",
    "読む/読む 書く/書く 刷る/刷る": "本 手紙 小説 詩 記事",
    "開ける/開ける 閉める/閉める 叩く/叩く": "戸 窓 門 扉 箱",
    "着る/着る 洗う/洗う 縫う/縫う": "服 着物 シャツ 上着 浴衣",
}
_SUBJECTS = {"hi": ("लड़का", "आदमी", "किसान"), "ja": ("学生", "先生", "母")}


def conllu(words, text=None):
    """Each word is `form lemma tag features head label`."""
    rows = [word.split() for word in words]
    lines = [
        "\t".join([str(n), form, lemma, tag, "_", features, head, label, "_", "_"])
        for n, (form, lemma, tag, features, head, label) in enumerate(rows, 1)
    ]
    return "\n".join([f"# text = {text or ' '.join(row[0] for row in rows)}", *lines, "", ""])


def sample(lang):
    sentences = []
    for verbs, nouns in {"hi": HINDI, "ja": JAPANESE}[lang].items():
        for verb, noun, who in product(verbs.split(), nouns.split(), _SUBJECTS[lang]):
            form, lemma = verb.split("/")
            if lang == "hi":
                words = [f"{who} {who} NOUN _ 3 nsubj", f"{noun} {noun} NOUN _ 3 obj"]
                words += [f"{form} {lemma} VERB _ 0 root", "है है AUX _ 3 aux", "। । PUNCT _ 3 punct"]
                sentences.append(conllu(words))
            else:
                words = [f"{who} {who} NOUN _ 5 nsubj", "が が ADP _ 1 case"]
                words += [f"{noun} {noun} NOUN _ 5 obj", "を を ADP _ 3 case"]
                words += [f"{form} {lemma} VERB _ 0 root", "。 。 PUNCT _ 5 punct"]
                sentences.append(conllu(words, f"{who}が{noun}を{form}。"))
    return "".join(sentences)
