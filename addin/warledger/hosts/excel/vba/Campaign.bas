' Passes this workbook's buttons and formulas on to the Warledger add-in.
Option Explicit

Private Function HasAddin() As Boolean
    ' Without this test, Application.Run would open any file of that name in the current folder.
    On Error Resume Next
    HasAddin = Workbooks("$addin").IsAddin
End Function

Private Sub Press(ByVal button As String)
    If HasAddin() Then
        Application.Run "$addin!WarledgerPress", ThisWorkbook, button
    Else
        MsgBox "The buttons and formulas need the Warledger add-in. Install Warledger, " & _
            "run ""warledger setup"" in a terminal, and restart Excel.", vbExclamation, "Warledger"
    End If
End Sub
