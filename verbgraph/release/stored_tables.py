"""Reading some columns of a release that the home stores, much sooner than all of it or Neo4j.

Each file that is read must match its checksum. The release's id, which needs every table, is not
worked out again, so this is no way to read a folder from elsewhere.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import sha256
from verbgraph.kg.release.manifest import table_file
from verbgraph.kg.release.patches import replayed
from verbgraph.kg.release.tables import Release, columns, identity
from verbgraph.kg.schema import kinds
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.loaders.release import patch_chain, read_manifest


def intact_files(folder: Path, wanted: Iterable[NodeType | EdgeType]) -> dict[str, Path] | None:
    """Return each kind's file, or None if one is missing, damaged or from an older schema."""
    with suppress(InputError, OSError):
        checksums, files = read_manifest(folder)[1].files, {}
        for kind in wanted:
            file = files[kind.name] = folder / table_file(kind.name)
            if sha256(file) != checksums.get(file.name):
                return None
            if pl.scan_parquet(file, glob=False).collect_schema() != pl.Schema(columns(kind)):
                return None
        return files
    return None


def read_columns(folder: Path, wanted: Mapping[str, Collection[str]]) -> Release | None:
    """Read the keys and the named columns of the `wanted` tables. Nothing else is to be relied on.

    Return None if they cannot be read so.
    """
    with suppress(InputError, OSError, TypeError, pl.exceptions.PolarsError):
        base, patches = patch_chain(folder)
        read = [kind for kind in kinds() if kind.name in wanted]
        if files := intact_files(base, read):
            tables = {
                kind.name: pl.scan_parquet(files[kind.name], glob=False)
                .select(n for n in columns(kind) if n in (*identity(kind), *wanted[kind.name]))
                .collect()
                for kind in read
            }
            return replayed(Release.of(read_manifest(base)[0], tables), patches)
    return None
