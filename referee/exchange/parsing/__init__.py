"""What kind of file an upload is, and how its bytes become text or JSON."""
