"""How results look in a notebook. All text is escaped, since it comes from a corpus."""
