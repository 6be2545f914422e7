"""A student's program, in any language: followed as it stands, and turned into a trace."""
