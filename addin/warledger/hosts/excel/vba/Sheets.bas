' What Python cannot do in a few calls: describe every sheet, and change scattered cells.
' survey.py reads the description, and steps.py writes the changes.
Option Explicit
Option Private Module

Private words() As String
Private taken As Long

Public Function WarledgerSurvey(ByVal bookName As String) As String
    Dim sheet As Worksheet
    For Each sheet In Workbooks(bookName).Worksheets
        WarledgerSurvey = WarledgerSurvey & SurveyOf(sheet)
    Next
End Function

Public Function SurveyOf(ByVal sheet As Worksheet) As String
    Dim table As ListObject, tables As String, filtered As Boolean
    filtered = sheet.FilterMode
    For Each table In sheet.ListObjects
        tables = tables & "/" & table.Name & "," & table.Range.Address & "," & Flag(table.ShowTotals)
        If Not table.AutoFilter Is Nothing Then filtered = filtered Or table.AutoFilter.FilterMode
    Next
    SurveyOf = "*" & sheet.Name & "/" & sheet.UsedRange.Address & "/" & _
        Flag(HasFormulas(sheet.UsedRange)) & Flag(filtered) & Flag(sheet.ProtectContents) & _
        "/" & ErrorCells(sheet) & tables
End Function

Public Function HasFormulas(ByVal block As Range) As Boolean
    Dim every As Variant
    every = block.HasFormula
    If IsNull(every) Then HasFormulas = True Else HasFormulas = every
End Function

Private Function Flag(ByVal truth As Boolean) As String
    Flag = IIf(truth, "1", "0")
End Function

Public Function WarledgerWrite(ByVal bookName As String, ByVal steps As String) As String
    ' Gives "done", or the number of steps that were finished and why the next one failed.
    Dim calculation As Long, events As Boolean, fills As Boolean, finished As Long
    If TypeName(Application.Caller) = "Range" Then Exit Function
    words = Split(Mid(steps, 2), Left(steps, 1))
    taken = 0
    calculation = Application.Calculation
    events = Application.EnableEvents
    fills = FillColumns(False)
    On Error GoTo failed
    ' Esc would stop the write half way, and copied cells would be pasted into the inserted rows.
    Application.EnableCancelKey = xlDisabled
    Application.CutCopyMode = False
    Application.ScreenUpdating = False
    Application.EnableEvents = False
    Application.Calculation = xlCalculationManual
    Do While taken <= UBound(words)
        TakeStep Workbooks(bookName)
        finished = finished + 1
    Loop
    WarledgerWrite = "done"
restore:
    On Error Resume Next
    Erase words
    FillColumns fills
    Application.Calculation = calculation
    Application.Calculate
    Application.EnableEvents = events
    Application.ScreenUpdating = True
    Application.EnableCancelKey = xlInterrupt
    Exit Function
failed:
    WarledgerWrite = finished & " " & Err.Description
    Resume restore
End Function

Private Function FillColumns(ByVal wanted As Boolean) As Boolean
    ' Sets whether one formula fills its table column, and gives the old setting. Not every Excel has it.
    Dim host As Object
    Set host = Application
    On Error Resume Next
    FillColumns = host.AutoCorrect.AutoFillFormulasInLists
    host.AutoCorrect.AutoFillFormulasInLists = wanted
End Function

Private Function NextWord() As String
    NextWord = words(taken)
    taken = taken + 1
End Function

Private Sub TakeStep(ByVal book As Workbook)
    Dim verb As String, sheet As Worksheet, block As Range, table As ListObject
    verb = NextWord()
    Set sheet = book.Worksheets(NextWord())
    Set block = sheet.Range(NextWord())
    Select Case verb
        Case "insert"
            block.EntireRow.Insert
        Case "delete"
            block.EntireRow.Delete
        Case "resize"
            Set table = sheet.ListObjects(NextWord())
            If table.Range.Address <> block.Address Then table.Resize block
        Case "format"
            CopyFormat sheet.Range(NextWord()), block
        Case "put"
            PutValues block
    End Select
End Sub

Private Sub CopyFormat(ByVal pattern As Range, ByVal block As Range)
    ' Pasting formats would empty the GM's clipboard and split conditional formats, month after month.
    block.NumberFormat = pattern.NumberFormat
    block.HorizontalAlignment = pattern.HorizontalAlignment
    block.VerticalAlignment = pattern.VerticalAlignment
    block.WrapText = pattern.WrapText
    If pattern.Interior.ColorIndex <> xlNone Then block.Interior.Color = pattern.Interior.Color
End Sub

Private Sub PutValues(ByVal block As Range)
    Dim values() As Variant, down As Long, across As Long, word As String
    ReDim values(1 To block.Rows.Count, 1 To block.Columns.Count)
    For down = 1 To UBound(values, 1)
        For across = 1 To UBound(values, 2)
            word = NextWord()
            Select Case Left(word, 1)
                Case "n": values(down, across) = Val(Mid(word, 2))
                Case "d": values(down, across) = CDate(Val(Mid(word, 2)))
                Case "b": values(down, across) = (word = "b1")
                Case "t": values(down, across) = Mid(word, 2)
                Case "f"
                    ' In a cell that is formatted as text, a formula would be stored as text.
                    With block.Cells(down, across)
                        If .NumberFormat = "@" Then .NumberFormat = "General"
                    End With
                    values(down, across) = Mid(word, 2)
            End Select
        Next
    Next
    If block.Count = 1 Then block.Value = values(1, 1) Else block.Value = values
End Sub
