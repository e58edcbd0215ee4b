"""A compiler course's machinery as SOAP services. Python programs use `soapwort_client`."""
