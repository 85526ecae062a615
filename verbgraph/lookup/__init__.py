"""Looking up verbs, their evidence and documents in the published graph."""
