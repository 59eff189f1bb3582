"""Bringing a player's orders, or a GM's own roster or map, into a workbook."""
