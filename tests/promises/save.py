"""Save what a release promises: python -m tests.promises.save VERSION

A saved release is never edited.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from lxml import etree

from tests.promises.surface import surface
from tests.soap.test_wsdl import CALLS
from tests.support import ROOT, Server, envelope, soapwort

RELEASES = Path(__file__).parent / "releases"
PASSWORD = "kept for tests"
KEY = "uddi:example.org"
BAG = '<{0}><keyedReference tModelKey="uddi:{1}" keyName="{2}" keyValue="{3}"/></{0}>'
TOPIC = BAG.format("categoryBag", "example.org:topics", "topic", "parsing")
CHANGES = {
    "save_tModel": f"""
        <tModel tModelKey="{KEY}:keygenerator"><name>Keys</name>
        {BAG.format("categoryBag", "uddi.org:categorization:types", "", "keyGenerator")}</tModel>
        <tModel tModelKey="{KEY}:topics"><name>Topics</name><description>A scheme.</description>
        <overviewDoc><overviewURL>https://example.org/topics</overviewURL></overviewDoc></tModel>
        <tModel tModelKey="{KEY}:retired"><name>Retired</name></tModel>""",
    "save_business": f"""
        <businessEntity businessKey="{KEY}:lab">
        <discoveryURLs><discoveryURL useType="homepage">https://example.org</discoveryURL>
        </discoveryURLs>
        <name xml:lang="fr">Équipe &lt;2&gt; 🌼</name><name>Lab</name>
        <contacts><contact><personName>The desk</personName>
        <email>desk@example.org</email></contact></contacts>
        <businessServices><businessService serviceKey="{KEY}:grader"><name>Grader</name>
        <bindingTemplates><bindingTemplate bindingKey="{KEY}:port">
        <accessPoint useType="endPoint">https://example.org/grade</accessPoint>
        <tModelInstanceDetails><tModelInstanceInfo tModelKey="{KEY}:retired"/>
        </tModelInstanceDetails></bindingTemplate></bindingTemplates>{TOPIC}</businessService></businessServices>
        {BAG.format("identifierBag", "example.org:topics", "room", "101")}</businessEntity>""",
    "delete_tModel": f"<tModelKey>{KEY}:retired</tModelKey>",
}
QUESTIONS = {
    "get_businessDetail": f"<businessKey>{KEY}:lab</businessKey>",
    "get_tModelDetail": f"<tModelKey>{KEY}:topics</tModelKey><tModelKey>{KEY}:retired</tModelKey>",
    "get_operationalInfo": f"<entityKey>{KEY}:grader</entityKey>",
    "find_business": "<name>Équipe &lt;2&gt; 🌼</name>",
    "find_service": TOPIC,
    "find_binding": f"<tModelBag><tModelKey>{KEY}:retired</tModelKey></tModelBag>",
    "find_tModel": "<name>Topics</name>",
}


def call(server, port, operation, content="", attributes=""):
    body = f'<{operation} xmlns="urn:uddi-org:api_v3" {attributes}>{content}</{operation}>'
    answer = server.post(envelope(body), path=f"/uddi/{port}")
    assert answer.status == 200, answer.body
    return answer


def log_in(server):
    answer = call(server, "security", "get_authToken", "", f'userID="lab" cred="{PASSWORD}"')
    return f"<authInfo>{answer.payload[0].text}</authInfo>"


def ask(server, operation, content):
    reply = etree.tostring(call(server, "inquiry", operation, content).payload, encoding=str)
    return etree.canonicalize(reply)


def save(release, scratch):
    shutil.copytree(ROOT / "wsdl", release / "wsdl")
    (release / "surface.txt").write_text("\n".join(surface()) + "\n")
    write_lines(release / "calls.jsonl", CALLS)
    options = "--password-stdin", "--data", scratch / "data"
    soapwort("user", "add", "lab", *options, input=PASSWORD.encode(), check=True)
    with Server(scratch, "--workers", "1") as server:
        token = log_in(server)
        for operation, content in CHANGES.items():
            call(server, "publication", operation, token + content)
        call(server, "security", "discard_authToken", token)
        asked = [(*question, ask(server, *question)) for question in QUESTIONS.items()]
    write_lines(release / "inquiries.jsonl", asked)
    with closing(sqlite3.connect(scratch / "data/registry.sqlite3")) as database:
        (release / "registry.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        save(RELEASES / sys.argv[1], Path(folder))
