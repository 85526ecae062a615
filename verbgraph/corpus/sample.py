"""Which shards of a large corpus the costly counters work on.

A hash of its text gives each piece of a file a level: half of all pieces have 1 or more, a quarter
2 or more, and so on. The sample is the pieces from some level up, and that level rises by one each
time the corpus doubles. It never falls, so a piece that is passed over early in the one reading is
never missed later, and the final sample depends neither on the order of reading nor on the cache.
"""

import hashlib

from verbgraph.loaders.corpus.shards import Piece

# A shard's tokens are known only once it is counted. Its lines also hold comments and breaks.
_LINES_FOR_A_TOKEN = 1.2
_HASHED_BYTES = 4_096
_FEWEST_BYTES_FOR_A_TOKEN = 2  # even in a compressed file


class Sample:
    def __init__(self, most_tokens: int | None) -> None:
        """With None, the sample is the whole corpus."""
        self.most_tokens = most_tokens
        self._lines = self._highest = 0

    @classmethod
    def of(cls, most_tokens: int, stored_bytes: int | None) -> "Sample":
        """`stored_bytes` is None for a pipe. A corpus that is surely small needs no levels."""
        small = stored_bytes is not None and stored_bytes < most_tokens * _FEWEST_BYTES_FOR_A_TOKEN
        return cls(None if small else most_tokens)

    def level_of(self, piece: Piece) -> int:
        if self.most_tokens is None:
            return 0
        opening = b"".join(chunk[:_HASHED_BYTES] for chunk in piece.chunks[:2])
        drawn = hashlib.blake2b(b"%d %b" % (piece.first_line, opening), digest_size=8)
        return 64 - int.from_bytes(drawn.digest()).bit_length()

    def note(self, level: int, lines: int) -> None:
        """Take note of one more shard of the corpus."""
        self._lines += lines
        self._highest = max(self._highest, level)

    def holds(self, level: int) -> bool:
        """Tell whether a level is in the sample of what has been noted. The highest always is."""
        if self.most_tokens is None or level >= self._highest:
            return True
        return self._lines >> level <= self.most_tokens * _LINES_FOR_A_TOKEN
