from soapwort.cli.main import app

app(prog_name="soapwort")
