Private Function Answer(ByVal called As String, args As Variant) As Variant
    If HasAddin() Then
        Answer = Application.Run("$addin!WarledgerAnswer", ThisWorkbook, called, args)
    Else
        Answer = CVErr(xlErrName)
    End If
End Function
