"""From a snapshot to what the templates show. A view asks the trace, never its source."""
