"""Whatever makes a trace: the built-in solvers, a student's Python and a pasted log."""
