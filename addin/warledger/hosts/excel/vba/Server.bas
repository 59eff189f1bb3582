' Starts xlwings' COM server through xlwings' DLL. Its own VBA module is left out, because a formula
' in any workbook could call its RunPython.
Option Explicit
Option Private Module

Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal path As LongPtr) As LongPtr
#If Win64 Then
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "$name64" (ByRef Result As Variant, Optional ByVal Config As String = "", Optional ByVal mode As Long = 1) As Long
#Else
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "$name32" (ByRef Result As Variant, Optional ByVal Config As String = "", Optional ByVal mode As Long = 1) As Long
#End If

Public Function StartPython() As Object
    Dim dll As String, result As Variant
    #If Win64 Then
    dll = $path64
    #Else
    dll = $path32
    #End If
    If LoadLibraryW(StrPtr(dll)) = 0 Then Err.Raise 1000, "Warledger", dll & " is missing."
    If XLPyDLLActivateAuto(result, $command, 1) <> 0 Then Err.Raise 1000, "Warledger", result
    Set StartPython = result
End Function
