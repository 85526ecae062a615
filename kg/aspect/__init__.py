"""Noun clusters and aspect classes, after Hermes, Richter and Neuefeind (2015).

In the order of the paper's Figure 1:

    counts      step 3: each use of a verb, with its nouns and `cues`
    samples     step 1: up to 3,000 uses of each word, which `evidence` makes one table
    vectors     step 5: co-occurrence vectors, or a table of similarities in their place
    clusters    steps 4 and 6: the algorithms, which `nouns` applies to each slot
    features    step 7: verb vectors
    classifier  step 8: the SVM, and its confidence
    validation  section 4: cross-validation

`study` joins them. `grammar` holds what the method `best` adds, and `tables` makes the results.
"""
