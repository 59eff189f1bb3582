"""The spreadsheets that a workbook can be made for."""

import sys

WINDOWS, MAC, WEB, LIBREOFFICE = TARGETS = ("windows", "mac", "web", "libreoffice")
WITH_MACROS = (WINDOWS, MAC)
WITH_NATIVE_FORMULAS = (MAC, WEB)


def suffix(target: str) -> str:
    return ".xlsm" if target in WITH_MACROS else ".xlsx"


def this_machine() -> str:
    return {"win32": WINDOWS, "darwin": MAC}.get(sys.platform, LIBREOFFICE)
