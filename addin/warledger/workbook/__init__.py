"""Between cells and the campaign: finding tables, reading and checking them, writing and undoing."""
