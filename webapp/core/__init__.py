"""Mazes, the solver and what can be read from its trace. Standard library only."""
