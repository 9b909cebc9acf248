"""Answers a request a line through `Engine.call`, so that xtask can hold the package to the transcripts."""

import json
import sys

import gridrules

engine = gridrules.Engine()
# An exception has no use for the numbers of JSON-RPC.
codes = {"unknown_method": -32601} | {f"invalid_{what}": -32602 for what in ("params", "board", "level", "save")}

for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        answer = {"result": engine.call(request["method"], request.get("params"))}
    except gridrules.GridrulesError as error:
        data = {"kind": error.kind} | ({"reason": error.reason} if error.reason else {})
        answer = {"error": {"code": codes.get(error.kind, -32000), "data": data, "message": error.message}}
    reply = json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}, separators=(",", ":"), ensure_ascii=False)
    sys.stdout.buffer.write(reply.encode() + b"\n")
