"""Verb relations, after Sekulić and Šnajder (2016), section 4. Tables in, tables out."""
