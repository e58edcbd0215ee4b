"""JSON, for the commands and over HTTP, and its OpenAPI description. It knows no service."""
