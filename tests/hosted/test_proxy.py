"""Through nginx with TLS, to waitress and to gunicorn."""

import json
import os
import re
import shutil
import ssl
import subprocess

import pytest

from referee.web.support.links import qr_code
from tests.servers import Gunicorn, Server, ask, crowd, free_port, wait_for

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{front} ssl;
    ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{
      proxy_pass http://127.0.0.1:{back};
      proxy_bind 127.0.0.2;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header X-Forwarded-Proto $scheme;
      proxy_set_header X-Forwarded-Host $http_host;
    }}
  }}
}}
"""
CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=kozel.test"
SERVERS = pytest.mark.parametrize("kind", [Server, Gunicorn])


@pytest.fixture
def proxy(tmp_path):
    front, back = free_port(), free_port()
    certify = ["openssl", *CERTIFICATE.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(certify, cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "nginx.conf").write_text(NGINX.format(front=front, back=back))
    tls = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    nginx = [
        shutil.which("nginx") or "/usr/sbin/nginx",
        "-p",
        tmp_path,
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
    ]
    with subprocess.Popen(nginx) as process:
        try:
            wait_for((tmp_path / "nginx.pid").exists)
            yield back, lambda *request, **options: ask(front, *request, tls=tls, **options)
        finally:
            process.terminate()


def cookies(headers):
    return "; ".join(cookie.partition(";")[0] for cookie in headers.get_all("Set-Cookie"))


@SERVERS
def test_links_codes_and_cookies_are_right_and_no_key_is_logged(kind, proxy, club, match, tmp_path):
    back, through = proxy
    environ = {
        **os.environ,
        "KOZEL_PUBLIC_URL": "https://kozel.test",
        "KOZEL_TRUSTED_PROXY": "127.0.0.2",
    }
    with kind(tmp_path / "log", back, environ) as server:
        _status, joined, _text = through("GET", f"/join/{club.keys['admin']}?table={match['id']}")
        assert joined["Location"] == match["url"]
        phone = {
            "Cookie": cookies(joined),
            "Referer": f"https://kozel.test/join/{club.keys['admin']}",
        }
        link = f"https://kozel.test/join/{club.keys['score']}?table={match['id']}"
        page = through("GET", f"{match['url']}/invite", headers=phone)[2]
        assert link in page
        assert qr_code(link) in page
        _status, session, text = through("GET", "/api/v1/csrf", headers=phone)
        assert all(
            "; Secure" in cookie
            for cookie in joined.get_all("Set-Cookie") + session.get_all("Set-Cookie")
        )
        phone |= {
            "Cookie": f"{cookies(joined)}; {cookies(session)}",
            "X-CSRFToken": json.loads(text)["token"],
        }
        assert through("POST", f"{match['url']}/abandon", headers=phone)[0] == 303
    assert club.keys["admin"] not in server.said
    assert kind is Server or "GET /join/[key]" in server.said
    assert server.process.returncode == 0


@SERVERS
def test_forwarded_headers_count_from_the_trusted_proxy_only(kind, proxy, club, tmp_path):
    back, through = proxy
    cookie = {"Cookie": f"kozel_key_{club.id}={club.keys['view']}"}
    claimed = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "claimed.test"}

    def site_in(reply):
        return re.search(r'value="(\S+)/join/', reply[2])[1]

    with kind(tmp_path / "log", back, {**os.environ, "KOZEL_TRUSTED_PROXY": "127.0.0.2"}):
        address, named = f"/l/{club.id}/invite", cookie | {"Host": "kozel.test"}
        assert site_in(through("GET", address, headers=named)) == "https://kozel.test"
        assert site_in(ask(back, "GET", address, headers=named | claimed)) == "http://kozel.test"


@SERVERS
def test_a_phone_waits_through_the_proxy_and_does_not_hold_up_a_stop(
    kind, proxy, club, match, tmp_path
):
    back, through = proxy
    with kind(tmp_path / "log", back, {**os.environ, "KOZEL_WAITING": "1"}) as server:
        with crowd(through, club, match) as answers:
            # The deal is saved by another process, as it would be by another worker.
            after = club.deal(match, 70, 50)
        assert after in [json.loads(text) for status, _headers, text in answers() if status == 200]
        with crowd(through, club, after):
            server.process.terminate()
            # Less than the wait, and far more than a stop takes.
            assert server.process.wait(20) == 0
