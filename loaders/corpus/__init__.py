"""Reading parsed corpora: files are cut into shards, and each shard becomes a token table."""
