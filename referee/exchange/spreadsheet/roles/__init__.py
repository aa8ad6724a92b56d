"""Working out what each column of a sheet holds."""
