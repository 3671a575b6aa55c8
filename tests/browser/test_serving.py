"""The app as it is installed and hosted. Every server here is our own, on loopback."""

import http.client
import re
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from benchmarks.driver import Visit, serve

ROOT = Path(__file__).parents[2]


def handshake(url, host):
    """Return the status of a WebSocket handshake that names this host and no origin."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    headers = {"Host": host, "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}
    connection.request("GET", "/_stcore/stream", headers=headers)
    with connection.getresponse() as response:
        status = response.status
    connection.close()
    return status


def listening(server):
    sockets = psutil.Process(server.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_by_default_only_this_machine_is_served(server):
    assert listening(server) == {"127.0.0.1"}
    assert handshake(server.url, "localhost") == 101
    assert handshake(server.url, "class.example") == 403


# A server that keeps visits for a second, and leaves a mark when it holds no file any more.
WATCHED = """
import weakref
from pathlib import Path
from pages.common import server
from pages.session.sources import File
from rolescope.cli import main

def watch(file, name, data, make=File.__init__):
    make(file, name, data)
    held.add(id(file))
    weakref.finalize(file, forget, id(file))

def forget(file):
    held.remove(file)
    if not held:
        Path(MARK).touch()

held, File.__init__, server.KEPT_SECONDS = set(), watch, 1
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
def test_a_server_for_a_class_drops_an_upload_after_its_tab_closes(browser, tmp_path):
    settings = {
        "STREAMLIT_SERVER_ADDRESS": "127.0.0.2",
        "STREAMLIT_SERVER_ALLOWED_HOSTS": "127.0.0.2",
    }
    (tmp_path / "mine.txt").write_text("a b\nb c\nc d\n")
    mark = tmp_path / "dropped"
    command = [sys.executable, "-c", f"MARK = {str(mark)!r}\n{WATCHED}"]
    with serve(command, ROOT, "127.0.0.2", **settings) as server:
        visitor = Visit(browser, server.url).open("roles?method=ppr&answer=Save+and+apply")
        assert "7 distinct positions" in visitor.text
        assert listening(server) == {"127.0.0.2"}
        assert handshake(server.url, "localhost") == 403
        visitor.upload(tmp_path / "mine.txt")
        visitor.page.wait_for_timeout(2_500)
        mark.unlink(missing_ok=True)
        assert re.search(r"Nodes\s+4", visitor.go("Graph").text)
        assert not mark.exists()
        visitor.close()
        for _ in range(600):
            if not mark.exists():
                time.sleep(0.1)
        assert mark.exists()


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_outside_the_checkout_opens_the_app(browser, tmp_path, route):
    pip, alone = [sys.executable, "-m", "pip", "--quiet"], ["--no-deps", "--no-build-isolation"]
    target = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        subprocess.run([*pip, "wheel", *alone, "--wheel-dir", tmp_path, ROOT], check=True)
        (target,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    install = ["--python", tmp_path / "env/bin/python", "install", "--ignore-installed"]
    subprocess.run([*pip, *install, *alone, target], check=True)
    assert {path.name.split("-")[0] for path in packages.iterdir() if path.is_dir()} == {
        "rolescope"
    }
    (tmp_path / "mine.txt").write_text("a b\nb c\nc d\nd b\nd e\n")
    with serve([tmp_path / "env/bin/rolescope", "mine.txt"], tmp_path) as server:
        assert listening(server) == {"127.0.0.1"}
        visitor = Visit(browser, server.url).open()
        assert re.search(r"Nodes\s+5", visitor.text)
        assert visitor.go("Lessons").chart("lesson-drawing").is_visible()
        assert visitor.faults == []
        visitor.close()
