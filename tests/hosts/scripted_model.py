"""A model that makes the calls of a script, in the APIs of four hosts, and a host run against it.

This file is run as a program inside a new network namespace, where loopback is all that there is.
It reads `{command, calls}` from standard input, and prints `{turns, status, output}`.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 8765
PATIENCE = 240
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


def anthropic(call, id):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": id, "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"m{id}", "role": "assistant", "model": "m", "content": [], "usage": usage}
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    yield {"type": "message_start", "message": message | {"type": "message"}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": ending, "usage": usage}
    yield {"type": "message_stop"}


def responses(call, id):
    text = {"type": "output_text", "text": "Done."}
    item = {"type": "message", "role": "assistant", "content": [text]}
    if call:
        namespace, _, name = call[0].rpartition(".")
        item = {"type": "function_call", "call_id": id, "name": name}
        item |= {"arguments": json.dumps(call[1]), "namespace": namespace or None}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"r{id}"}}


def completions(call, id):
    delta = {"content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        delta = {"tool_calls": [{"index": 0, "id": id, "type": "function", "function": function}]}
    ending = "tool_calls" if call else "stop"
    yield {"choices": [{"index": 0, "delta": delta, "finish_reason": ending}]}


def gemini(call, id):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


APIS = {
    "/messages": anthropic,
    "/responses": responses,
    "/completions": completions,
    ":streamGenerateContent": gemini,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = self.path.partition("?")[0]
        if not (api := next((APIS[end] for end in APIS if path.endswith(end)), None)):
            return self.send_error(404)
        call, turns, calls = None, self.server.turns, self.server.calls
        if request.get("tools"):  # Requests without any are on the side, as for a title.
            turns.append(request)
            call = calls.pop(0) if calls else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api(call, f"call_{len(turns)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def raise_loopback():
    with socket.socket() as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


def main():
    raise_loopback()
    script = json.load(sys.stdin)
    model = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    model.turns, model.calls = [], script["calls"]
    threading.Thread(target=model.serve_forever, daemon=True).start()
    done = subprocess.run(
        script["command"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE,
    )
    print(json.dumps({"turns": model.turns, "status": done.returncode, "output": done.stdout}))


if __name__ == "__main__":
    main()
