"""The trace, and the indexes that show any step of it. Nothing here knows who made a trace."""
