' Windows: passes each press and each formula on to Python.
Option Explicit
Option Private Module

Public Sub PressInPython(ByVal book As Workbook, ByVal button As String, ByVal shownDate As String)
    Dim cause As String
    On Error GoTo failed
    retryAt = 0
    MendLinks book
    ' This call comes first: given a workbook on its first call, xlwings would search the sheets for code.
    Learn book
    Recalculate
    ' Or else Excel complains of waiting for another program while the GM reads a message.
    Application.DisplayAlerts = False
    python.CallUDF SERVED, "press", Array(button, shownDate), book
    Application.DisplayAlerts = True
    If Learn(book) Then Recalculate
    Exit Sub
failed:
    cause = Err.Description
    Application.DisplayAlerts = True
    Set python = Nothing
    Err.Raise 1000, "Warledger", cause
End Sub

Public Function WarledgerAnswer(ByVal book As Workbook, ByVal called As String, _
        ByVal args As Variant) As Variant
    Dim passed() As Variant, place As Long, lastRow As Long
    On Error GoTo failed
    ReDim passed(0 To UBound(args) + 1)
    lastRow = LastUsedRow(args)
    For place = 0 To UBound(args)
        If IsObject(args(place)) Then
            passed(place + 1) = ValuesOf(args(place), lastRow)
        ElseIf Not IsMissing(args(place)) Then
            passed(place + 1) = args(place)
        End If
        If IsError(passed(place + 1)) Then
            WarledgerAnswer = passed(place + 1)
            Exit Function
        End If
    Next
    If KeyOf(book) = 0 Then Learn book, True
    passed(0) = KeyOf(book)
    WarledgerAnswer = WithErrors(python.CallUDF(SERVED, called, passed))
    Exit Function
failed:
    Set python = Nothing
    WarledgerAnswer = CVErr(xlErrNA)
End Function

Private Function LastUsedRow(args As Variant) As Long
    ' One row for all the ranges, so that whole columns of different sheets stay of one size.
    Dim place As Long, used As Range
    For place = 0 To UBound(args)
        If IsObject(args(place)) Then
            If args(place).Rows.Count > 1 Then
                Set used = args(place).Worksheet.UsedRange
                If used.Row + used.Rows.Count > LastUsedRow Then LastUsedRow = used.Row + used.Rows.Count
            End If
        End If
    Next
End Function

Private Function ValuesOf(ByVal block As Range, ByVal lastRow As Long) As Variant
    If block.Areas.Count > 1 Then
        ValuesOf = CVErr(xlErrValue)
    ElseIf lastRow > 0 And block.Rows.Count > lastRow Then
        ValuesOf = block.Resize(lastRow).Value
    Else
        ValuesOf = block.Value
    End If
End Function

Private Function WithErrors(ByVal result As Variant) As Variant
    ' Python cannot send an error value, so it sends the error's text.
    Dim down As Long, across As Long
    If IsArray(result) Then
        For down = LBound(result, 1) To UBound(result, 1)
            For across = LBound(result, 2) To UBound(result, 2)
                result(down, across) = WithErrors(result(down, across))
            Next
        Next
    ElseIf VarType(result) = vbString Then
        If result = "$bad_argument" Then result = CVErr(xlErrValue)
    End If
    WithErrors = result
End Function

Private Sub MendLinks(ByVal book As Workbook)
    ' A formula that Excel bound to the add-in keeps the path that it had on that machine.
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    On Error Resume Next
    For Each link In links
        If LCase(link) Like "*[\/]$addin" And LCase(link) <> LCase(ThisWorkbook.FullName) Then
            book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
        End If
    Next
End Sub

Public Function ErrorCells(ByVal sheet As Worksheet) As String
    ' None need be listed: on Windows they come with the values.
    ErrorCells = ""
End Function
