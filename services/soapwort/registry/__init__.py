"""The UDDI v3 registry: its entities, searches, accounts and storage."""
