' What a click does, on the ribbon or on a campaign's Start sheet.
Option Explicit
Option Private Module

Public Sub WarledgerRibbon(control As IRibbonControl)
    If ActiveWorkbook Is Nothing Then
        MsgBox "Open your campaign first. If it is open, click Enable Editing.", vbExclamation, "Warledger"
    Else
        WarledgerPress ActiveWorkbook, control.Tag
    End If
End Sub

Public Sub WarledgerPress(ByVal book As Workbook, ByVal button As String)
    Dim shownDate As String, asked As String
    shownDate = DateOf(book)
    asked = Replace(Question(button), "{date}", IIf(shownDate = "", "this month", shownDate))
    If asked <> "" Then
        If MsgBox(asked, vbOKCancel + vbQuestion, "Warledger") <> vbOK Then Exit Sub
    End If
    On Error GoTo failed
    PressInPython book, button, shownDate
    Exit Sub
failed:
    MsgBox "Warledger could not run. Type ""warledger doctor"" in a terminal to learn why." & _
        vbNewLine & vbNewLine & Err.Description, vbCritical, "Warledger"
End Sub

Public Function DateOf(ByVal book As Workbook) As String
    ' Empty in a workbook that is no campaign.
    Dim held As Variant
    On Error GoTo missing
    held = book.Names("$date_name").RefersToRange.Value
    If VarType(held) = vbDate Then DateOf = Format(held, "yyyy-mm") Else DateOf = CStr(held)
missing:
End Function

Private Function Question(ByVal button As String) As String
    Select Case button
$questions
    End Select
End Function
