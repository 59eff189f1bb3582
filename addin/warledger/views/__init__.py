"""The sheets that only show the campaign: the Map and the Charts. Each is redrawn by writing cell values."""
