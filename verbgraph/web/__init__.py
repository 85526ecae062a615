"""The web explorer. A page only parses its request, calls the public API and renders."""
