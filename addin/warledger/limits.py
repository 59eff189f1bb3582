"""The largest workbook that Warledger opens or saves. Each limit is far above what a campaign needs."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_PARTS = 10_000
"""Sheets, pictures, charts and the like, in one file."""
MAX_SHEET_BYTES = 160 * MEGABYTE
"""One sheet, or any other part, unpacked."""
MAX_TREE_BYTES = 20 * MEGABYTE
"""A part that has to be parsed whole, such as the styles."""
MAX_ROWS = 1_000_000
MAX_CELLS = 5_000_000
"""On one sheet."""
MAX_CALCULATED_CELLS = 5_000_000
"""Cells that formulas may look through in one calculation. Further formulas are left to the spreadsheet."""

BACKUPS = 10

MOST_MONTHS = 1200
"""In one command, or in a function's argument."""
