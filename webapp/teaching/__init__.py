"""Lessons, questions, marking, and judging a program."""
