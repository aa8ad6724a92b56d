"""The league archive: everything but the keys, as JSON."""
