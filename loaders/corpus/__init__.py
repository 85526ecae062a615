"""Corpus files to token tables: files, blocks, shards, lines, columns, trees."""
