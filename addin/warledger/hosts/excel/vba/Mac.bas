' Mac: each press starts a Python, through the script behind xlwings' RunPython, and returns at once.
Option Explicit
Option Private Module

Public Sub PressInPython(ByVal book As Workbook, ByVal button As String, ByVal shownDate As String)
    Dim statement As String, bundle As String
    statement = "from $module import press_on_mac; " & _
        "press_on_mac('" & Coded(book.Name) & "', '" & Coded(button) & "', '" & Coded(shownDate) & "')"
    bundle = Left(Application.Path, Len(Application.Path) - 4)
    Application.Calculate
    #If Mac Then
    AppleScriptTask "$script", "VbaHandler", "false|" & $python & "|" & statement & _
        "|$addin|" & bundle & "|" & Environ("HOME") & "/warledger.log"
    #End If
    Application.StatusBar = "Warledger is working. Please wait for its message."
End Sub

Private Function Coded(ByVal plain As String) As String
    ' The statement goes through a shell, so a workbook's words travel as digits.
    Dim place As Long
    For place = 1 To Len(plain)
        Coded = Coded & Right("000" & Hex(AscW(Mid(plain, place, 1))), 4)
    Next
End Function

Public Function ErrorCells(ByVal sheet As Worksheet) As String
    ' AppleScript gives an error cell as an empty one.
    Dim used As Range, values As Variant, down As Long, across As Long
    Set used = sheet.UsedRange
    If sheet.Evaluate("SUMPRODUCT(--ISERROR(" & used.Address & "))") = 0 Then Exit Function
    values = used.Resize(used.Rows.Count + 1).Value
    For down = 1 To UBound(values, 1)
        For across = 1 To UBound(values, 2)
            If IsError(values(down, across)) Then
                ErrorCells = ErrorCells & " " & (used.Row + down - 1) & "," & (used.Column + across - 1) & _
                    "," & CLng(values(down, across))
            End If
        Next
    Next
End Function
