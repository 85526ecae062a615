"""SPARQL on an Oxigraph store, in processes that can be ended: Oxigraph cannot be interrupted."""
