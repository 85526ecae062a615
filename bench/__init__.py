"""`python -m bench` times every feature: see docs/performance.md. The rest measures quality."""
