from pathlib import Path

from soapwort_client import connect

platform = connect("http://127.0.0.1:8000")
result = platform.minijaja.run(source=Path("examples/fib.mjj").read_text())
print(result.status, result.output)
