"""Events and their temporal relations, after Marović, Šnajder and Glavaš (2012).

Start at `extraction.py`: words, events, their classes, pairs, their relations.
"""
