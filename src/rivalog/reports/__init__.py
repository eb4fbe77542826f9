"""Briefings, battlecards and reports: one layout, and one renderer for each format."""
