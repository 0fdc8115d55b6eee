"""Serves the files in a folder as GitHub serves a release, and prints its port.

Usage: releases.py FOLDER
The first segment of a path says what kind of host is meant:
  public      anyone can download.
  private     the web pages say 404, and the API wants the token.
  enterprise  the web pages lead to a login page, and the API wants the token.
  storage     where the API redirects to. It refuses a token, as signed URLs do.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

FOLDER = Path(sys.argv[1])
TOKEN = "Bearer reader"


class Releases(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        names = sorted(file.name for file in FOLDER.iterdir())
        token = self.headers["Authorization"]
        match self.path.split("/")[1:]:
            case ["public", "acme", "proofread", "releases", "download", _, name] if name in names:
                self.reply(200, (FOLDER / name).read_bytes())
            case ["enterprise", _, _, "releases", "download", *_]:
                self.redirect("/login")
            case ["login"]:
                self.reply(200, b"<!DOCTYPE html><title>Sign in</title>")
            case [_, "api", "repos", "acme", "proofread", "releases", "tags", _] if token == TOKEN:
                assets = [{"id": index, "name": name} for index, name in enumerate(names)]
                self.reply(200, json.dumps({"assets": assets}).encode())
            case [_, "api", "repos", "acme", "proofread", "releases", "assets", index] if token == TOKEN:
                if self.headers["Accept"] == "application/octet-stream":
                    self.redirect(f"http://localhost:{server.server_port}/storage/{names[int(index)]}")
                else:
                    self.reply(200, json.dumps({"id": int(index)}).encode())
            case ["storage", name] if token is None:
                self.reply(200, (FOLDER / name).read_bytes())
            case _:
                self.reply(404, b"Not Found")

    def reply(self, status: int, body: bytes) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def redirect(self, url: str) -> None:
        self.send_response(302)
        self.send_header("Location", url)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


server = HTTPServer(("127.0.0.1", 0), Releases)
print(server.server_port, flush=True)
server.serve_forever()
