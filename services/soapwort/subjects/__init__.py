"""One folder for each service, under the service's name. docs/architecture.md has the layout."""
