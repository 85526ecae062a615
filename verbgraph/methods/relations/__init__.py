"""Relations between verbs, after Sekulić and Šnajder (2016)."""
