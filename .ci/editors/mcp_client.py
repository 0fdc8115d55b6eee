"""Lists and calls every tool of `proofread mcp` with the official MCP client."""

import asyncio
import json
import os
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mcp.client.stdio import stdio_client

from mcp import ClientSession, StdioServerParameters


class ContentModel(BaseHTTPRequestHandler):
    """A stand-in model that finds nothing to change."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        function = {"name": "send_review", "arguments": '{"reviews": []}'}
        message = {"tool_calls": [{"id": "1", "type": "function", "function": function}]}
        body = json.dumps({"choices": [{"message": message, "finish_reason": "tool_calls"}]})
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


async def call_every_tool(session: ClientSession, post: Path) -> None:
    uncalled = {tool.name for tool in (await session.list_tools()).tools}

    async def call(name: str, **arguments: Any) -> dict[str, Any]:
        uncalled.remove(name)
        result = await session.call_tool(name, arguments)
        assert not result.is_error and result.structured_content, result
        return dict(result.structured_content)

    def originals(report: dict[str, Any]) -> list[str]:
        return [finding["original"] for finding in report["findings"]]

    assert originals(await call("check_text", text="Our Nightjar ships.")) == ["********"]
    assert originals(await call("check_files", paths=["."])) == ["recieve"]
    assert originals(await call("check_diff")) == ["recieve"]
    assert "misspelling" in (await call("explain_rule", rule="typo"))["explanation"]
    assert (await call("review", paths=[post.name]))["summary"]["llm"]["requests"] > 0
    assert originals(await call("fix_files", paths=[post.name])) == []
    assert post.read_text() == "We receive events every minute.\n"
    assert not uncalled, uncalled


async def main(home: Path, model_port: int) -> None:
    post = home / "project" / "post.md"
    post.write_text("We recieve events every minute.\n")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "PROOFREAD_BANNED": "Nightjar",
        "PROOFREAD_MODEL": "openai/stand-in",
        "PROOFREAD_API_KEY": "none",
        "PROOFREAD_BASE_URL": f"http://127.0.0.1:{model_port}/v1",
    }
    server = StdioServerParameters(command="proofread", args=["mcp", "--llm"], cwd=post.parent, env=environment)
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        await call_every_tool(session, post)


if __name__ == "__main__":
    model = ThreadingHTTPServer(("127.0.0.1", 0), ContentModel)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", "project"], cwd=folder, check=True)
        asyncio.run(main(Path(folder), model.server_port))
