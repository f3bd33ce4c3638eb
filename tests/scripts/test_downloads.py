import hashlib
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from scripts.downloads import fetch
from scripts.fetch import fetch_all

SHA256 = hashlib.sha256(b"pairs").hexdigest()


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.delenv("FLEXSTS_MIRROR", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    (tmp_path / "data.tsv").write_bytes(b"pairs")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/data.tsv"
        server.shutdown()


def test_a_download_is_checked(url, tmp_path):
    assert fetch("set/data.tsv", url, SHA256, tmp_path / "good").read_bytes() == b"pairs"
    with pytest.raises(ValueError, match="checksum"):
        fetch("data.tsv", url, "0" * 64, tmp_path / "bad")
    assert not (tmp_path / "bad").exists()


def test_a_mirror_replaces_the_url_and_is_checked_too(url, tmp_path, monkeypatch):
    monkeypatch.setenv("FLEXSTS_MIRROR", str(tmp_path))
    assert fetch("data.tsv", url + ".absent", SHA256, tmp_path / "good").read_bytes() == b"pairs"
    with pytest.raises(ValueError, match="checksum"):
        fetch("data.tsv", url, "0" * 64, tmp_path / "bad")


def test_a_missing_file_stops_nothing_but_a_dead_host_does(url, tmp_path):
    def sources(first):
        return [
            {"file": name, "url": at, "sha256": SHA256} for name, at in (("a", first), ("b", url))
        ]

    assert fetch_all(sources(url + ".absent"), tmp_path / "one") == ["a"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert fetch_all(
            sources(f"http://127.0.0.1:{deaf.getsockname()[1]}/"), tmp_path / "two"
        ) == ["a", "b"]
