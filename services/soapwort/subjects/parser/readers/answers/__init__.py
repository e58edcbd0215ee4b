"""Reading a student's FIRST and FOLLOW sets, or LL(1) table."""
