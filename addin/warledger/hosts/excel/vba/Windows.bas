' Windows: formulas and buttons call one Python, which stays running and keeps each workbook's rules.
Option Explicit
Option Private Module

Private Const SERVED As String = "$module"
Private python As Object
Private books As Collection
Private retryAt As Date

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
    Exit Sub
failed:
    cause = Err.Description
    Application.DisplayAlerts = True
    Set python = Nothing
    Err.Raise 1000, "Warledger", cause
End Sub

Public Function WarledgerAnswer(ByVal book As Workbook, ByVal called As String, ByVal args As Variant) As Variant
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
    If KeyOf(book) = 0 Then Learn book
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

Public Sub FollowRules(ByVal sheet As Object)
    ' Excel tracks only a function's arguments, so it does not know that results rest on these sheets.
    If Not HoldsRules(sheet) Then Exit Sub
    If KeyOf(sheet.Parent) = 0 And DateOf(sheet.Parent) = "" Then Exit Sub
    On Error GoTo failed
    If Learn(sheet.Parent) Then Recalculate
    Exit Sub
failed:
    Set python = Nothing
    Recalculate
End Sub

Private Sub Recalculate()
    Dim events As Boolean
    events = Application.EnableEvents
    Application.EnableEvents = False
    Application.CalculateFull
    Application.EnableEvents = events
End Sub

Private Function KeyOf(ByVal book As Workbook) As Long
    ' By identity: a name can come back with other rules, after Save As or a month played outside Excel.
    Dim place As Long
    If python Is Nothing Then Exit Function
    For place = 1 To books.Count
        If books(place) Is book Then KeyOf = place
    Next
End Function

Private Function Learn(ByVal book As Workbook) As Boolean
    ' Sends Python the workbook's rules, and says whether they are new to it. Python does not fetch them,
    ' as Excel may be in the middle of a calculation.
    Dim passed() As Variant, sheet As Worksheet, used As Range, last As Long
    If python Is Nothing Then Connect
    Learn = (KeyOf(book) = 0)
    If Learn Then books.Add book
    ReDim passed(0 To 1)
    passed(0) = KeyOf(book)
    passed(1) = ""
    For Each sheet In book.Worksheets
        If HoldsRules(sheet) Then
            Set used = sheet.UsedRange
            last = UBound(passed) + 1
            ReDim Preserve passed(0 To last)
            passed(1) = passed(1) & SurveyOf(sheet)
            passed(last) = sheet.Range("A1").Resize(used.Row + used.Rows.Count - 1, _
                used.Column + used.Columns.Count - 1).Value
        End If
    Next
    If python.CallUDF(SERVED, "learn", passed) Then Learn = True
End Function

Private Function HoldsRules(ByVal sheet As Object) As Boolean
    HoldsRules = InStr(1, "/$rule_sheets/", "/" & Trim(Replace(sheet.Name, ChrW(160), " ")) & "/", vbTextCompare) > 0
End Function

Private Sub Connect()
    ' A Python that will not start is not tried again for each of a thousand cells.
    If Now < retryAt Then Err.Raise 1000, "Warledger", "Python did not start."
    retryAt = Now + TimeSerial(0, 0, 30)
    Set books = New Collection
    Set python = StartPython()
    retryAt = 0
    ThisWorkbook.Listen
End Sub

Private Sub MendLinks(ByVal book As Workbook)
    ' A formula that Excel bound to the add-in keeps the path that it had on that machine.
    Dim links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        If LCase(link) Like "*[\/]$addin" And LCase(link) <> LCase(ThisWorkbook.FullName) Then
            book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
        End If
    Next
End Sub

Public Function ErrorCells(ByVal sheet As Worksheet) As String
    ' None need be listed: on Windows they come with the values.
End Function
