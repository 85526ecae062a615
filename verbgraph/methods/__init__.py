"""The three methods. Each has a `step` for builds, and a `train` and an `evaluate`."""
