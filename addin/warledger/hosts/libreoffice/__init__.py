"""LibreOffice Calc as a host.

`install` puts an extension into LibreOffice. Its code, in `extension`, runs in LibreOffice's own Python and
only moves cells and shows dialogs. It starts a `worker` in the Python that Warledger is installed in, and
the two call each other over a pipe.
"""
