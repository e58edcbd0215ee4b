"""The guide's commands are run, and its messages compared with the real ones."""

import re
import shlex
import subprocess
import sys

import pytest
import urllib3
from lxml import etree

from tests.support import PASSWORD, ROOT, blocks, envelope, soapwort

pytestmark = pytest.mark.slow

PAGE = "docs/registry.md#Publish, find and bind"
RANDOM = re.compile(r"uddi:[0-9a-f-]{36}|[0-9a-f]{64}")


@pytest.fixture
def hello():
    command = [sys.executable, ROOT / "examples/hello_server.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().split()[-1]
        process.terminate()


def canonical(xml):
    return RANDOM.sub("…", etree.canonicalize(xml, strip_text=True, rewrite_prefixes=True))


def test_the_guide(hub, hello, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    _, publish, generate = (
        shlex.split(line)[1:] for block in blocks(PAGE, "sh") for line in block.splitlines()
    )
    here = "--server", hub.url, "--address", hello, "--password-stdin"
    soapwort(*publish, *here, input=PASSWORD.encode(), cwd=tmp_path, check=True)
    soapwort(*generate, cwd=tmp_path, check=True)

    messages = iter(blocks(PAGE, "xml"))
    places = [f"{hub.url}/uddi/{port}" for port in ("security", "inquiry", "inquiry")] + [hello]
    for place, request, shown in zip(places, messages, messages, strict=True):
        headers = {"Content-Type": "text/xml"}
        reply = urllib3.request("POST", place, body=envelope(request), headers=headers)
        (payload,) = etree.fromstring(reply.data).find("{*}Body")
        real = etree.tostring(payload, encoding=str).replace(hello, "http://127.0.0.1:9000/hello")
        assert canonical(real) == canonical(shown)

    (program,), (shown,) = blocks(PAGE, "python"), blocks(PAGE, "text")
    program = program.replace("http://127.0.0.1:8000", hub.url)
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).decode() == shown
