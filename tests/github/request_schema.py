"""Pairs recorded requests with their schemas in GitHub's OpenAPI description.

Usage: request_schema.py DESCRIPTION REQUESTS FOLDER
Writes schema.json and requests.json to FOLDER, for a JSON Schema validator.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def strict(schema: Any) -> Any:
    """OpenAPI's dialect as JSON Schema, in which a misspelt field is an error."""
    if isinstance(schema, list):
        return [strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: strict(value) for key, value in schema.items()}
    if result.get("type") == "object" and "properties" in result:
        result.setdefault("additionalProperties", False)
    return {"anyOf": [{"type": "null"}, result]} if result.get("nullable") is True else result


def find_operation(paths: Json, method: str, path: str) -> str:
    """The most specific path template that takes this request."""

    def matches(template: str) -> bool:
        pattern = re.sub(r"\{(path|ref)\}$", ".+", template)
        return re.fullmatch(re.sub(r"\{[^}]+\}", "[^/]+", pattern), path) is not None

    templates = [name for name, methods in paths.items() if method in methods and matches(name)]
    if not templates:
        sys.exit(f"GitHub has no operation {method.upper()} {path}")
    return min(templates, key=lambda template: template.count("{"))


def request_schema(operation: Json) -> Json:
    query = {
        parameter["name"]: as_text(parameter["schema"])
        for parameter in operation.get("parameters", [])
        if parameter["in"] == "query"
    }
    content = operation.get("requestBody", {}).get("content", {})
    body = content.get("application/json", {}).get("schema", {"type": "null"})
    return {"properties": strict({"query": {"type": "object", "properties": query}, "body": body})}


def as_text(schema: Json) -> Json:
    """In a URL, a number is a string of digits."""
    return {"pattern": "^[0-9]+$"} if schema.get("type") == "integer" else schema


def main(description: Path, log: Path, folder: Path) -> None:
    paths = json.loads(description.read_bytes())["paths"]
    recorded = map(json.loads, sorted(set(log.read_bytes().splitlines())))
    groups: dict[str, list[Json]] = {}
    schemas: Json = {}
    for request in recorded:
        if request["path"] == "/graphql":
            continue
        method = request["method"].lower()
        template = find_operation(paths, method, request["path"])
        name = f"{request['method']} {template}"
        groups.setdefault(name, []).append(request)
        schemas[name] = {"items": request_schema(paths[template][method])}
    if not groups:
        sys.exit("no request was recorded")
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "properties": schemas}
    (folder / "schema.json").write_text(json.dumps(schema))
    (folder / "requests.json").write_text(json.dumps(groups))
    print(f"{sum(map(len, groups.values()))} distinct requests to {len(groups)} operations")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
