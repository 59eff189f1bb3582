"""The games themselves: pure Python, with no cells, files or clock."""
