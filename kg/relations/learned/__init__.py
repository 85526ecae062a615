"""`--method best`: one supervised model gives each relation of a pair its probability.

labels      the labelled pairs
vectors     a pack's pretrained verb vectors
matrices    verb-by-verb matrices, held sparse
usage       features from the corpus: patterns, links and distribution
spelling    features from prefixes and endings
analogy     features from the labels of neighbouring pairs, here and in other languages
features    the candidates, and their rows of features
network     the classifier
training    fitting and calibrating it
model       the stored model
edges       from probabilities to candidate relations
"""
