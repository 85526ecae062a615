"""The web explorer. A page only parses its request, calls the application and renders."""
