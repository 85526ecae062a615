"""Made-up annotated documents, and a slow NetworkX reading of their links.

It shares nothing with the product: the relations are spelled out again, each interval has an edge
from its start to its end, and every strict edge is searched from.
"""

import json

import networkx as nx

# Start and end of a (s, e) and of b (S, E). `[` is "no later than".
PAPER = {
    "BEFORE": "e[S", "AFTER": "E[s", "EQUALS": "s=S e=E", "DURING": "S[s e[E", "COVERS": "s[S E[e",
    "OVERLAP": "s<S S<e e<E", "OVERLAPPED_BY": "S<s s<E E<e", "NON_DETERMINABLE": "",
}  # fmt: skip
TIMEML = {
    "BEFORE": "e<S", "AFTER": "E<s", "IBEFORE": "e=S", "IAFTER": "E=s", "INCLUDES": "s<S E<e",
    "IS_INCLUDED": "S<s e<E", "BEGINS": "s=S e<E", "BEGUN_BY": "s=S E<e", "ENDS": "S<s e=E",
    "ENDED_BY": "s<S e=E", "SIMULTANEOUS": "s=S e=E", "IDENTITY": "s=S e=E", "DURING": "s=S e=E",
    "DURING_INV": "s=S e=E", "OVERLAP": "s<E S<e", "BEFORE-OR-OVERLAP": "s<E",
    "OVERLAP-OR-AFTER": "S<e", "VAGUE": "",
}  # fmt: skip


def point_graph(links, scheme):
    """Take `(a, type, b)`. An edge's weight is its number of links."""
    graph = nx.MultiDiGraph()
    for a, kind, b in links:
        points = {"s": (a, 0), "e": (a, 1), "S": (b, 0), "E": (b, 1)}
        for interval in (a, b):
            graph.add_edge((interval, 0), (interval, 1), strict=True, weight=0)
        for left, sign, right in scheme[kind].split():
            graph.add_edge(points[left], points[right], strict=sign == "<", weight=1)
            if sign == "=":
                graph.add_edge(points[right], points[left], strict=False, weight=1)
    return graph


def shortest_strict_cycle(graph):
    lengths = dict(nx.all_pairs_dijkstra_path_length(graph))
    strict = ((p, q, edge) for p, q, edge in graph.edges(data=True) if edge["strict"])
    return min((lengths[q][p] + e["weight"] for p, q, e in strict if p in lengths[q]), default=None)


def inconsistent(links, scheme):
    graph = point_graph(links, scheme)

    def equal(p, q):
        return nx.has_path(graph, p, q) and nx.has_path(graph, q, p)

    proper = [(a, b) for a, kind, b in links if scheme is PAPER and kind in ("DURING", "COVERS")]
    return shortest_strict_cycle(graph) is not None or any(
        equal((a, 0), (b, 0)) and equal((a, 1), (b, 1)) for a, b in proper
    )


def record(name, links, size=None, **more):
    """Return a line of event JSONL whose events are numbered from 0, a sentence each."""
    size = size or max(max(a, b) for a, _, b, *_ in links) + 1
    events = [{"start": 9 * n, "end": 9 * n + 4, "class": "OCCURRENCE"} for n in range(size)]
    keys = ("source", "type", "target", "confidence")
    relations = [dict(zip(keys, link, strict=False)) for link in links]
    text = " ".join(f"V{n:03} on." for n in range(size))
    line = {"id": name, "text": text, "events": events, "relations": relations, **more}
    return json.dumps(line, ensure_ascii=False) + "\n"


def timeml(links, dates=None):
    """Return TimeML whose intervals are numbers: events, but times where `dates` has a value."""
    dates = dates or {}
    marked = [
        f'<TIMEX3 tid="{n}" type="DATE" value="{dates[n]}">Then</TIMEX3>'
        if n in dates
        else f'<EVENT eid="{n}">Went</EVENT>'
        for n in sorted({end for a, _, b in links for end in (a, b)})
    ]
    tags = [
        f'<TLINK lid="l{n}" eventID="{a}" relType="{kind}" relatedToEvent="{b}"/>'
        for n, (a, kind, b) in enumerate(links, 1)
    ]
    return f"<TimeML><TEXT>{' on. '.join(marked)}</TEXT>{''.join(tags)}</TimeML>"


# What real TimeML has: several instances of an event, one with none, a link by eid, DURING_INV,
# empty values, an annotated headline, a signal, an SLINK, and text that looks like markup.
NEWS = """<?xml version="1.0" encoding="UTF-8"?>
<TimeML>
<DOCID>vijest/1 "č"</DOCID>
<DCT><TIMEX3 tid="t0" type="DATE" value="1998-03-02"
  functionInDocument="CREATION_TIME">2. 3.</TIMEX3></DCT>
<TITLE>Ship <EVENT eid="e9" class="OCCURRENCE">sinks</EVENT></TITLE>
<TEXT>
Mr. Šimić <EVENT eid="e1" class="REPORTING" stem="say">said</EVENT> that A&amp;B &lt;b&gt;
<EVENT eid="e2" class="OCCURRENCE">sailed</EVENT> <SIGNAL sid="s1">in</SIGNAL>
<TIMEX3 tid="t1" type="DATE" value="1997" mod="">1997</TIMEX3>. It
<EVENT eid="e3" class="OCCURRENCE" stem="sink">sank</EVENT> in
<TIMEX3 tid="t2" type="DURATION" value="">an hour</TIMEX3>.
</TEXT>
<MAKEINSTANCE eiid="ei7" eventID="e1" pos="VERB" tense="PAST"/>
<MAKEINSTANCE eiid="ei8" eventID="e2" pos="VERB"/>
<MAKEINSTANCE eiid="ei9" eventID="e2" pos="VERB" polarity="NEG"/>
<MAKEINSTANCE eiid="ei10" eventID="e3" pos="VERB"/>
<TLINK lid="l1" eventInstanceID="ei7" relType="AFTER" relatedToEventInstance="ei10"/>
<TLINK lid="l2" timeID="t1" relType="INCLUDES" relatedToEventInstance="ei8" signalID="s1"/>
<TLINK lid="l3" eventInstanceID="ei8" relType="IBEFORE" relatedToEventInstance="ei9"/>
<TLINK lid="l4" timeID="t2" relType="DURING_INV" relatedToEvent="e3"/>
<TLINK lid="l5" eventInstanceID="ei9" relType="BEFORE" relatedToEventInstance="ei10"/>
<TLINK lid="l6" eventInstanceID="ei7" relType="IS_INCLUDED" relatedToTime="t0" origin="USER"/>
<SLINK lid="l7" eventInstanceID="ei7" relType="EVIDENTIAL" subordinatedEventInstance="ei8"/>
</TimeML>
"""
