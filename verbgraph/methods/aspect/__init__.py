"""Noun clusters and aspect classes, after Hermes, Richter and Neuefeind (2015)."""
