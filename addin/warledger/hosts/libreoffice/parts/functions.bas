' Warledger puts this module here while LibreOffice runs. Changes to it are not kept.
Option Explicit

Global WarledgerService As Object

Function WarledgerCall(functionName, arguments)
    Dim answer, at As Integer, row As Long, column As Long
    If IsNull(WarledgerService) Then WarledgerService = CreateUnoService("org.warledger.calc")
    For at = 0 To UBound(arguments)
        If IsArray(arguments(at)) Then
            If UBound(arguments(at), 1) > 65535 Then arguments(at) = WarledgerUsedPart(arguments(at))
        End If
    Next
    answer = WarledgerService.callFunction(functionName, arguments)
    If Not IsArray(answer) Then
        WarledgerCall = answer
        Exit Function
    End If
    Dim results(UBound(answer), UBound(answer(0)))
    For row = 0 To UBound(results, 1)
        For column = 0 To UBound(results, 2)
            results(row, column) = answer(row)(column)
        Next
    Next
    WarledgerCall = results
End Function

' Passing on all of a whole column would take seconds.
Function WarledgerUsedPart(cells)
    Dim height As Long, row As Long, column As Long
    height = WarledgerService.callFunction("", Array()) + 1
    If height > UBound(cells, 1) Then height = UBound(cells, 1)
    Dim used(1 To height, 1 To UBound(cells, 2))
    For row = 1 To height
        For column = 1 To UBound(cells, 2)
            used(row, column) = cells(row, column)
        Next
    Next
    WarledgerUsedPart = used
End Function
