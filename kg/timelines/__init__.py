"""Annotated documents as tables, and the order of their end points. No I/O."""
