' The worksheet functions, for a workbook that has none of its own.
Option Explicit

Private Function Answer(ByVal called As String, args As Variant) As Variant
    If TypeName(Application.Caller) = "Range" Then
        Answer = WarledgerAnswer(Application.Caller.Worksheet.Parent, called, args)
    Else
        Answer = WarledgerAnswer(ThisWorkbook, called, args)
    End If
End Function
