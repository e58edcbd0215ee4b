"""What each service does, on plain values.

An operation is a function. Its first parameter is the server's `Budget`; the others, and the record
it returns, are its contract: the WSDL is derived from their annotations and docstrings.
"""
