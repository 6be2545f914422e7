"""Judging a student's program. A false alarm is worse than a miss."""
