Option Explicit

Private WithEvents watched As Application
Private described As Boolean

Public Sub Listen()
    Set watched = Application
End Sub

Private Sub Workbook_Open()
    Listen
End Sub

Private Sub watched_SheetChange(ByVal Sh As Object, ByVal Target As Range)
    FollowRules Sh, True
End Sub

Private Sub watched_SheetCalculate(ByVal Sh As Object)
    FollowRules Sh, False
End Sub

Private Sub watched_WorkbookActivate(ByVal Wb As Workbook)
    ' Excel refuses help text until a workbook is on show. The functions work without it.
    If described Then Exit Sub
    On Error Resume Next
$descriptions
    described = (Err.Number = 0)
    ThisWorkbook.Saved = True
End Sub

Private Sub Describe(ByVal called As String, ByVal help As String, ByVal arguments As Variant)
    Application.MacroOptions Macro:="$addin!" & called, Description:=help, Category:="Warledger", _
        ArgumentDescriptions:=arguments
End Sub
