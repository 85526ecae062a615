"""Time expressions and their TIMEX3 values: one engine for the times.toml of every pack."""
