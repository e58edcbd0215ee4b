"""What is exposed: one module a service, and the catalogue that lists them."""
