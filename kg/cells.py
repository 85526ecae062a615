"""Keeping text from running as a formula in a spreadsheet."""

# A cell that starts so gets an apostrophe in front, and loses one when it is read back.
FORMULA_START = r"('*[=+\-@\t\r])"
