"""Blueprints. Each reads the link, calls down, and renders."""
