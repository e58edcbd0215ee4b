"""The guide's commands are run, and its output and messages compared with the real ones."""

import csv
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest
import urllib3
from lxml import etree

from tests.publishing.support import command, hello_service, running, wait_for_line
from tests.support import PASSWORD, ROOT, SOAPWORT, Server, add_accounts, blocks, envelope

pytestmark = pytest.mark.slow

GUIDE = "docs/registry.md#Publish, find and bind"
MESSAGES = "docs/registry.md#The messages"
TEACHER, ADA = "http://lab.example.org:8000", "http://192.0.2.7:9000/hello"
RANDOM = re.compile(r"uddi:[0-9a-f-]{36}|[0-9a-f]{64}")


def words(line, *replacements):
    """The line's command, with addresses on this machine in place of the guide's."""
    for shown, real in replacements:
        assert shown in line
        line = line.replace(shown, real)
    program, *arguments = shlex.split(line)
    return {"soapwort": SOAPWORT, "python": [sys.executable]}[program] + arguments


def cells(text):
    return re.sub("-{2,}", "-", text).split()


def test_the_lab(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    lines = "".join(blocks(GUIDE, "sh")).replace(f"export SOAPWORT_SERVER={TEACHER}\n", "")
    add, serve, start, publish, *asking, generate = lines.splitlines()
    here = {"cwd": tmp_path, "env": dict(os.environ)}
    subprocess.run(words(add), check=True, **here)
    ada, *_ = csv.DictReader((tmp_path / "passwords.csv").read_text("utf-8-sig").splitlines())
    with ExitStack() as stack:
        serve = words(serve, ("0.0.0.0:8000", "127.0.0.1:0 --workers 1"))
        server = stack.enter_context(running(*serve, **here))
        stack.callback(server.wait)
        stack.callback(server.terminate)
        url = server.stdout.readline().split()[4]
        start = words(start, ("9000 0.0.0.0", "0 127.0.0.1"))
        address = stack.enter_context(running(*start, **here)).stdout.readline().split()[-1]
        here["env"] |= {"SOAPWORT_SERVER": url, "SOAPWORT_REGISTRY_PASSWORD": ada["password"]}
        holder = stack.enter_context(running(*words(publish, (ADA, address)), **here))
        wait_for_line(holder, "is listed")

        output = "".join(subprocess.check_output(words(a), text=True, **here) for a in asking)
        (shown,), (program,) = blocks(GUIDE, "text"), blocks(GUIDE, "python")
        assert cells(output.replace(address, ADA)) == cells(shown)
        subprocess.run(words(generate), check=True, **here)
        program = [sys.executable, "-c", program.replace(TEACHER, url)]
        assert subprocess.check_output(program, text=True, **here) == "Hello, Alan!\n" * 2


def canonical(xml):
    return RANDOM.sub("…", etree.canonicalize(xml, strip_text=True, rewrite_prefixes=True))


def test_the_messages(tmp_path):
    add_accounts(tmp_path, "ada")
    assert f'cred="{PASSWORD}"' in blocks(MESSAGES, "xml")[0]
    with Server(tmp_path, "--workers", "1") as hub, hello_service() as hello:
        command(hub.url, "registry", "publish", f"{hello}?wsdl", user="ada")
        messages = iter(blocks(MESSAGES, "xml"))
        places = [f"{hub.url}/uddi/{port}" for port in ("security", "inquiry", "inquiry")] + [hello]
        for place, request, shown in zip(places, messages, messages, strict=True):
            headers = {"Content-Type": "text/xml"}
            reply = urllib3.request("POST", place, body=envelope(request), headers=headers)
            (payload,) = etree.fromstring(reply.data).find("{*}Body")
            real = etree.tostring(payload, encoding=str).replace(hello, ADA)
            assert canonical(real) == canonical(shown)
