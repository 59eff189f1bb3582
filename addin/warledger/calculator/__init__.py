"""Works out formulas without a spreadsheet."""
