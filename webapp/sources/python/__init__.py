"""A student's Python: run in a sandbox, followed as it stands, and turned into a trace."""
