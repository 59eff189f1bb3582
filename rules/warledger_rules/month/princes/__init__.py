"""The phases that only Princes has: its quarters, regiments and spoils."""
