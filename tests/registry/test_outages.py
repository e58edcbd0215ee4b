"""While the database fails, new callers still find the server's own services and compute."""

import resource
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from soapwort.registry import inquiry
from soapwort.registry.caller import Caller
from soapwort.registry.database import FILE_NAME, open_database
from soapwort.registry.errors import Code
from soapwort.registry.keys import BUSINESS_KEY
from soapwort.registry.messages import FindBinding, FindService, GetServiceDetail
from soapwort.registry.presence import Presence
from soapwort_client import connect
from tests.postgres import Postgres
from tests.registry.support import LEXER, endpoints, refused
from tests.registry.test_servers import LEXERS, call, error_of, log_in, with_account
from tests.support import HELLO, SOAPWORT, Server, soapwort, wait_until

pytestmark = pytest.mark.slow

SHORT_LEASE = "--workers", "1", "--lease-seconds", "1"
BY_TMODEL = f"<tModelBag><tModelKey>{LEXER.key('porttype')}</tModelKey></tModelBag>"
# This stands for a full disk. A file may be as large as the metrics need, but not as SQLite does.
CRAMPED = ["prlimit", "--fsize=65536:", *SOAPWORT]


def access_points(answer):
    return [each.text for each in answer.payload.iterfind(".//{*}accessPoint")]


def assert_it_is_found_and_computes(server):
    own = [f"{server.url}/soap/lexer"]
    by_key = call(server, "inquiry", "find_binding", attributes=f'serviceKey="{LEXERS}"')
    detail = call(server, "inquiry", "get_serviceDetail", f"<serviceKey>{LEXERS}</serviceKey>")
    assert access_points(by_key) == access_points(detail) == own
    assert detail.payload.get("truncated") == "true"
    within = f'businessKey="{BUSINESS_KEY}"'
    assert LEXERS.encode() in call(server, "inquiry", "find_service", attributes=within).body
    with connect(server.url, patience=0) as platform:
        assert platform.minijaja.run(HELLO).output == "hello\n"
    assert soapwort("run", HELLO, "--server", server.url, text=True).stdout == "hello\n"
    assert "Traceback" not in server.log.read_text()


@contextmanager
def opened(folder, url=None):
    with closing(open_database(folder / "data", url)) as database:
        yield database


def test_a_lease_that_cannot_be_renewed_hides_the_server_from_no_search(tmp_path):
    with Server(tmp_path, *SHORT_LEASE) as server, opened(tmp_path) as database:
        with database.writing():
            wait_until(lambda: endpoints(database, LEXERS) == [])
            assert_it_is_found_and_computes(server)
            anywhere = call(server, "inquiry", "find_binding", BY_TMODEL)
            assert access_points(anywhere) == [f"{server.url}/soap/lexer"]
        wait_until(lambda: endpoints(database, LEXERS))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux changes another's limits")
@pytest.mark.parametrize("is_new", [True, False])
def test_a_server_starts_on_a_full_disk_and_lists_itself_when_there_is_room(tmp_path, is_new):
    if not is_new:
        open_database(tmp_path / "data")
    with Server(tmp_path, *SHORT_LEASE, command=CRAMPED) as server:
        assert_it_is_found_and_computes(server)
        assert "cannot renew" in server.log.read_text()
        for each in server.family():
            each.rlimit(psutil.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE))
        wait_until(lambda: "renewed again" in server.log.read_text())
        with opened(tmp_path) as database:
            wait_until(lambda: endpoints(database, LEXERS) == [f"{server.url}/soap/lexer"])


def test_a_damaged_database_gives_the_servers_own_entries_and_no_half_answer(tmp_path):
    with opened(tmp_path) as database:
        presence = Presence(database, [LEXER], "http://a.invalid", 600)
        presence.start()
        database.close()
        (tmp_path / "data" / FILE_NAME).write_bytes(b"no longer a database" * 100)
        with closing(presence):
            caller = Caller(database, standby=presence.standby())
            own = inquiry.find_binding(caller, FindBinding(service_key=LEXERS.upper()))
            assert own.binding_template[0].access_point.value == "http://a.invalid/soap/lexer"
            with refused(Code.BUSY):
                inquiry.find_service(caller, FindService(business_key="uddi:shop"))
            with refused(Code.BUSY):
                inquiry.get_service_detail(caller, GetServiceDetail(service_key=(LEXERS, "uddi:a")))


@pytest.mark.postgres
def test_with_postgresql_away(tmp_path):
    with Postgres() as cluster:
        url = cluster.new_database()
        with Server(tmp_path, *SHORT_LEASE, "--database", url) as server:
            cluster.stop()
            assert_it_is_found_and_computes(server)
            assert error_of(call(server, "inquiry", "find_binding", BY_TMODEL)) == "E_busy"


@pytest.mark.postgres
def test_a_server_starts_on_a_read_only_database(cluster, tmp_path):
    url = with_account(tmp_path, cluster.new_database())
    name = url.rpartition("/")[2]
    cluster.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with Server(tmp_path, *SHORT_LEASE, "--database", url) as server:
        assert error_of(log_in(server)) == "E_busy"
        assert_it_is_found_and_computes(server)
