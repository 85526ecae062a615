"""The graph out: a writer for each format.

This module names the formats without importing them, so that `--help` stays quick.
"""

# Each is a module here with `write(relations, title, stream)`.
FORMATS = ("verbocean", "tsv")
VARIANTS = ("coverage", "precision")

# A spreadsheet runs a cell that starts so. A leading apostrophe keeps it text.
FORMULA_START = r"^([=+\-@\t\r])"
