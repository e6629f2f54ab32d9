import json
import re
import signal
import socket
import urllib.request

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness.browser import session_of
from tests.harness.commands import negolab
from tests.harness.server import Server, is_alive, wait_for


def test_the_demo_prints_links_that_work_and_ctrl_c_leaves_nothing(browser, tmp_path):
    home = {"NEGOLAB_HOME": str(tmp_path / "home")}
    demo = Server(tmp_path / "log", "demo", NEGOLAB_ACCESS_LOG="1", **home)
    try:
        demo.start()
        worker, sign_in = re.findall(r"http://\S+", demo.log)
        assert worker == f"{demo.url}/s/job-biased/"
        urllib.request.urlopen(sign_in).close()  # as a link previewer would
        with browser.new_page() as page:
            page.goto(sign_in)
            page.get_by_role("button", name="Sign in as researcher").click()
            expect(page.get_by_role("heading", name="My lab")).to_be_visible()
            with page.expect_popup() as tab:
                page.get_by_role("link", name=re.compile("^job-biased")).click()
            expect(tab.value.get_by_role("button", name=re.compile("agree"))).to_be_visible()
            assert page.goto(sign_in).status == 410
        another = json.loads(negolab("sign-in-link", "--json", **home).stdout)
        assert another["url"].startswith(f"{demo.url}/sign-in/")

        demo.kill(signal.SIGINT)
        assert demo.process.returncode == 0
        assert "POST /sign-in/…/ 302" in demo.log
        assert demo.log.count(sign_in.split("/")[-2]) == 1
        demo.start()  # and seed a home that is seeded already
        assert "Traceback" not in demo.log
    finally:
        demo.stop()


def test_a_busy_port_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = negolab("serve", "--port", str(port), NEGOLAB_HOME=str(tmp_path))
    assert done.returncode == 1
    assert f"Port {port} is already in use" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["web", "worker"])
def test_a_child_that_dies_is_replaced(server, name):
    old = server.child(name)
    old.kill()

    wait_for(lambda: f"The {name} process ended" in server.log and not is_alive(old))
    wait_for(server.is_ready)
    wait_for(lambda: len(server.descendants()) == 2)
    assert server.child(name).pid != old.pid


def test_the_database_and_the_test_client_work_beside_the_browser(open_page, client, researcher):
    page = open_page("/", user=researcher)
    with page.expect_navigation():
        page.get_by_role("link", name="Jobs").first.click()
    researcher.refresh_from_db()
    assert client.get("/healthz").status_code == 200


def test_an_oversized_socket_message_closes_its_connection(server, wizard):
    cookie = {"Cookie": f"sessionid={session_of(wizard)}"}
    url = f"{server.socket_url}/ws/console/default/"
    with connect(url, origin=server.url, additional_headers=cookie, proxy=None) as console:
        console.send("x" * (64 * 1024 + 1))
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                console.recv(timeout=20)
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
    assert server.is_ready()
