"""A maze, its directions, and the ways to make or change one. Standard library only."""
