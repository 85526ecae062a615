"""Noun clusters and aspect classes, after Hermes, Richter and Neuefeind (2015).

In the order of the paper's Figure 1:

    samples     steps 1 and 3: up to 3,000 uses of each verb, with their nouns and `cues`
    text        the sentences around each word; `evidence` makes one table of both
    vectors     step 5: co-occurrence vectors, or a table of similarities in their place
    clusters    steps 4 and 6: the algorithms, which `nouns` applies to each slot
    features    step 7: verb vectors
    classifier  step 8: the SVM, and its confidence
    validation  section 4: cross-validation

`study` joins them, and `tables` makes the results. The method `best` adds `grammar` and `partners`.
`labelling` learns the types of nouns and the grammatical aspect of verbs.
"""
