// A graph as format 1 stores it. Never edit this: every later version must open it.
CREATE (:Verbgraph:Resource {
  name: 'hr', lang: 'hr', release: '0123456789ab', build: 'b1', format: 1,
  method: 'paper', tokens: 100, verbs: 2, relations: 1, decisions: 1,
  about: '{"citation": null, "created": "2027-01-02T12:00:00Z", "inputs": [], "lang": "hr", ' +
    '"licence": null, "method": "paper", "name": "hr", "release": "0123456789ab", ' +
    '"settings": {"max_gap": 4}, "tokens": 100}'
})
CREATE (a:Verbgraph:Verb {lemma: 'kupiti', name: 'kupiti', resource: 'hr', lang: 'hr', frequency: 5, build: 'b1'})
CREATE (b:Verbgraph:Verb {lemma: 'prodati', name: 'prodati', resource: 'hr', lang: 'hr', frequency: 4, build: 'b1'})
CREATE (a)-[opposite:OPPOSITE_OF {
  confidence: 2.0, frequency: 2, pmi: 6.2, lmi: 12.4, dirt: 0.5, rule: '1-similar-or-opposite',
  patterns: ['X ili Y'], pattern_counts: [2], evidence: ['Kupi ili prodaj!'],
  evidence_sources: ['a.conllu:3 (s1)'], evidence_patterns: ['X ili Y']
}]->(b)
CREATE (a)-[kept:CANDIDATE]->(b)
SET kept = opposite {.*, relation: 'antonymy', dropped: false}
CREATE (a)-[:CANDIDATE {
  relation: 'similarity', dropped: true,
  confidence: 1.0, frequency: 1, pmi: 6.2, lmi: 6.2, dirt: 0.5, rule: '1-similar-or-opposite',
  patterns: ['X i Y'], pattern_counts: [1], evidence: ['Kupi i prodaj!'],
  evidence_sources: ['a.conllu:11 (s2)'], evidence_patterns: ['X i Y']
}]->(b)
CREATE (a)-[:DECISION {relation: 'happens-before', verdict: 'reject', note: 'not always'}]->(b)
