"""Excel on Windows and Mac, through xlwings: the add-in, its functions, and the open workbook as a host."""
