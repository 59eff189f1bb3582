' Windows: one Python stays running, and keeps each workbook's rules under a key.
Option Explicit
Option Private Module

Public Const SERVED As String = "$module"
Public python As Object
Public retryAt As Date
Private books As Collection
Private unfinished As Collection

Public Function KeyOf(ByVal book As Workbook) As Long
    ' By identity: a name can come back with other rules, after Save As or a month played outside Excel.
    Dim place As Long
    If python Is Nothing Then Exit Function
    For place = 1 To books.Count
        If books(place) Is book Then KeyOf = place
    Next
End Function

Public Function Learn(ByVal book As Workbook, Optional ByVal calculating As Boolean = False) As Boolean
    ' Sends Python the workbook's rules, and says whether they are new to it.
    Dim passed() As Variant, sheet As Worksheet, used As Range, block As Range, last As Long
    If python Is Nothing Then Connect
    ReDim passed(0 To 1)
    passed(0) = IIf(KeyOf(book) = 0, books.Count + 1, KeyOf(book))
    passed(1) = ""
    For Each sheet In book.Worksheets
        If HoldsRules(sheet) Then
            Set used = sheet.UsedRange
            Set block = sheet.Range("A1").Resize(used.Row + used.Rows.Count - 1, _
                used.Column + used.Columns.Count - 1)
            last = UBound(passed) + 1
            ReDim Preserve passed(0 To last)
            passed(1) = passed(1) & SurveyOf(sheet)
            If calculating And HasFormulas(block) Then
                passed(last) = TypedValues(block)
            Else
                passed(last) = block.Value
            End If
        End If
    Next
    Learn = python.CallUDF(SERVED, "learn", passed) Or KeyOf(book) = 0
    If KeyOf(book) = 0 Then books.Add book
    If calculating Then unfinished.Add book
End Function

Private Function TypedValues(ByVal block As Range) As Variant
    ' A function that reads another formula's result may make a circle. FollowRules reads them afterwards.
    Dim values() As Variant, cell As Range
    ReDim values(1 To block.Rows.Count, 1 To block.Columns.Count)
    For Each cell In block.Cells
        If Not cell.HasFormula Then values(cell.Row, cell.Column) = cell.Value
    Next
    TypedValues = values
End Function

Public Sub FollowRules(ByVal sheet As Object, ByVal edited As Boolean)
    ' Excel tracks only a function's arguments, so it does not know that results rest on the rules.
    Dim stale As Boolean
    On Error GoTo failed
    If Not python Is Nothing Then
        Do While unfinished.Count > 0
            If Learn(unfinished(1)) Then stale = True
            unfinished.Remove 1
        Loop
    End If
    If HoldsRules(sheet) Then
        If KeyOf(sheet.Parent) > 0 Or DateOf(sheet.Parent) <> "" Then
            If Learn(sheet.Parent) Or edited Then stale = True
        End If
    End If
    If stale Then Recalculate
    Exit Sub
failed:
    Set python = Nothing
    Recalculate
End Sub

Private Function HoldsRules(ByVal sheet As Object) As Boolean
    Dim tidied As String
    tidied = Trim(Replace(sheet.Name, ChrW(160), " "))
    HoldsRules = InStr(1, "/$rule_sheets/", "/" & tidied & "/", vbTextCompare) > 0
End Function

Public Sub Recalculate()
    Dim events As Boolean
    events = Application.EnableEvents
    Application.EnableEvents = False
    Application.CalculateFull
    Application.EnableEvents = events
End Sub

Private Sub Connect()
    ' A Python that will not start is not tried again for each of a thousand cells.
    If Now < retryAt Then Err.Raise 1000, "Warledger", "Python did not start."
    retryAt = Now + TimeSerial(0, 0, 30)
    Set books = New Collection
    Set unfinished = New Collection
    Set python = StartPython()
    retryAt = 0
    ThisWorkbook.Listen
End Sub
