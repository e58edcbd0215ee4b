"""HTTP: routes, the worker pool and gunicorn."""
