"""A class at one address, whose services all have the same name and namespace."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.publishing.support import command, hello_service, holding, wait_for_line
from tests.support import Server, soapwort

pytestmark = pytest.mark.slow

CLASS = ["Ada Lovelace", "Alan Turing", "Rózsa Péter", "Łukasz Żak"]


def test_everyone_publishes_finds_and_calls_a_classmate(tmp_path):
    roster = "user", "add", "--roster", "-", "--data", tmp_path / "data"
    made = soapwort(*roster, input="\n".join(CLASS), encoding="utf-8", check=True).stdout
    passwords = {row["account"]: row["password"] for row in csv.DictReader(made.splitlines())}
    with Server(tmp_path, "--workers", "1") as hub, ExitStack() as stack:
        addresses = {name: stack.enter_context(hello_service()) for name in passwords}
        holders = [
            stack.enter_context(holding(hub.url, name, addresses[name], 60, password))
            for name, password in passwords.items()
        ]
        for holder in holders:
            wait_for_line(holder, "is listed")
        found = json.loads(command(hub.url, "registry", "find", "hello", "--json").stdout)
        assert sorted(each["publisher"] for each in found) == sorted(passwords)

        def call(classmate):
            line = "registry", "call", "HelloService", "greet", f"name={classmate}"
            done = soapwort(*line, "--by", classmate, "--server", hub.url, encoding="utf-8")
            return done.stdout, addresses[classmate] in done.stderr

        with ThreadPoolExecutor() as students:
            assert list(students.map(call, passwords)) == [
                (f"Hello, {name}!\n", True) for name in passwords
            ]
        for line in (("registry", "call"), ("stubs", "--out", tmp_path / "hello")):
            undecided = command(hub.url, *line, "HelloService")
            assert (undecided.exit_code, undecided.stdout) == (2, "")
            assert all(each in undecided.stderr for each in (*passwords, "--by ACCOUNT"))
