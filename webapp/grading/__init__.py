"""Marking work again from what a student chose, drew or wrote. No link holds a score."""
