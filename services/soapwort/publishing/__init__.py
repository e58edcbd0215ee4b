"""Publishing in a registry from outside it, through its SOAP ports, as any UDDI client would."""
