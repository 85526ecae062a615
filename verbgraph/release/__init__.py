"""Publishing, storing, loading, exporting and comparing releases."""
