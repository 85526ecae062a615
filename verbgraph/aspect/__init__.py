"""Training and evaluating the aspect step. The step itself is `verbgraph.steps.aspect`."""
