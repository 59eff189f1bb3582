"""Works out plain formulas and Warledger's own functions without a spreadsheet.

It is not a spreadsheet engine. Wherever a spreadsheet might answer differently, it gives no answer.
"""

from warledger.calculator.changes import Changes
from warledger.calculator.layout import Layout
from warledger.calculator.results import Calculator

__all__ = ["Calculator", "Changes", "Layout"]
