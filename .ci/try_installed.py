"""Scores a deal on an installed `kozel`, and reads its table in Russian."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

kozel = Path(sys.executable).with_name("kozel")
league = json.loads(subprocess.check_output([kozel, "league", "create", "Клуб", "--json"]))
key = league["keys"]["score"]
assert (Path(os.environ["XDG_DATA_HOME"]) / "kozel-referee" / "kozel.sqlite3").exists()


def fetch(address, body=None):
    headers = {
        "Authorization": f"Bearer {key}",
        "Cookie": f"kozel_key_{league['id']}={key}",
        "Accept-Language": "ru",
    }
    request = Request(address, body and json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
        return reply.read().decode(errors="replace")


serve = [kozel, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        site = next(filter(None, (re.search(r"http://[\d.:]+", line) for line in server.stdout)))[0]
        api = f"{site}/api/v1"
        match = json.loads(fetch(f"{api}/leagues/{league['id']}/matches", {"players": ["А", "Б"]}))
        deal = {"id": "d", "piles": [{"points": 73}, {"rest": True}]}
        assert json.loads(fetch(f"{api}/matches/{match['id']}/deals", deal))["totals"] == [0, 2]
        page = fetch(site + match["url"])
        assert "Раздача 1 записана" in page
        folder = site + re.search(r"/static/\w+/", fetch(site + "/play"))[0]
        release = json.loads(fetch(folder + "release.json"))
        assets = [fetch(folder + name) for name in release["files"] + release["languages"]["ru"]]
        assert any("Записать раздачу" in text for text in assets)
    finally:
        server.terminate()
print("The installed wheel works.")
