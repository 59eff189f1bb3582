"""What runs inside LibreOffice. Its Python may be as old as 3.8, and cannot import the rest of Warledger."""
