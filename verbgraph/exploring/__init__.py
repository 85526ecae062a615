"""The part of the public API that the web explorer is built on."""
