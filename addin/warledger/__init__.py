"""Warledger: formulas, Advance Month and validation for wars between realms."""
