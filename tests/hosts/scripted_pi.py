"""The real Pi, talking to a model on loopback that makes the calls that a test gives it.

Pi runs in a network namespace of its own, and the model's socket is handed out of it to the test.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.hosts import scripted_model
from tests.support import require, write_files

PATIENCE = 120
PROGRAM = shutil.which("outline", path=sysconfig.get_path("scripts"))
_LISTEN_AND_RUN = """
import os, runpy, socket, sys
model = runpy.run_path(sys.argv[1])
model["raise_loopback"]()
listener = socket.create_server(("127.0.0.1", model["PORT"]))
with socket.socket(fileno=int(sys.argv[2])) as channel:
    socket.send_fds(channel, [b"."], [listener.fileno()])
os.execv(sys.argv[3], sys.argv[3:])
"""


class Model(ThreadingHTTPServer):
    def __init__(self, listener):
        super().__init__(("127.0.0.1", 0), _Completions, bind_and_activate=False)
        self.socket.close()
        self.socket = socket.socket(fileno=listener)
        self.calls = []
        self.requests = []


class _Completions(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        model.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        delta, ending = {"content": "Done."}, "stop"
        if model.calls:
            name, arguments = model.calls.pop(0)
            function = {"name": name, "arguments": json.dumps(arguments)}
            call = {"index": 0, "id": f"c{len(model.requests)}", "type": "function"}
            delta, ending = {"tool_calls": [call | {"function": function}]}, "tool_calls"
        chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": ending}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass


class Pi:
    """One session in Pi's RPC mode."""

    def __init__(self, home, cwd, *words, command=PROGRAM):
        program = [require("pi"), "--mode", "rpc", "--no-session", "--model", "mock/m", *words]
        isolated = [require("unshare"), "--map-root-user", "--net", sys.executable, "-c"]
        provider = {
            "baseUrl": f"http://127.0.0.1:{scripted_model.PORT}/v1",
            "api": "openai-completions",
            "apiKey": "none",
            "models": [{"id": "m"}],
        }
        write_files(home, {".pi/agent/models.json": json.dumps({"providers": {"mock": provider}})})
        quiet = {"PI_OFFLINE": "1", "PI_TELEMETRY": "0", "no_proxy": "127.0.0.1"}
        ours, theirs = socket.socketpair()
        with theirs:
            launch = [_LISTEN_AND_RUN, scripted_model.__file__, theirs.fileno()]
            self._process = subprocess.Popen(
                list(map(str, [*isolated, *launch, *program])),
                cwd=cwd,
                env=os.environ | quiet | {"HOME": str(home), "OUTLINE_COMMAND": str(command)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                pass_fds=[theirs.fileno()],
            )
        with ours:
            (listener,) = socket.recv_fds(ours, 1, 1)[1]
        self.model = Model(listener)
        threading.Thread(target=self.model.serve_forever, daemon=True).start()
        self._watchdog = threading.Timer(PATIENCE, self._process.kill)
        self._watchdog.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()
        self._watchdog.cancel()
        self.model.shutdown()
        self.model.server_close()
        assert self._process.returncode == 0

    def prompt(self, *calls):
        """Have the model make these calls, and return what each answered."""
        self.model.calls[:] = calls
        self._exchange("Go on.", "agent_settled")
        messages = self.model.requests[-1]["messages"]
        answers = [message["content"] for message in messages if message["role"] == "tool"]
        return answers[len(answers) - len(calls) :]

    def command(self, line, *answers):
        """Type a slash command, reply to its dialogs, and return what the user was told."""
        return self._exchange(line, "response", list(answers))

    @property
    def tools(self):
        return {tool["function"]["name"] for tool in self.model.requests[-1].get("tools", ())}

    @property
    def system_prompt(self):
        messages = self.model.requests[-1]["messages"]
        return "\n".join(m["content"] for m in messages if m["role"] in ("system", "developer"))

    def _exchange(self, message, last, answers=()):
        self._send(type="prompt", message=message)
        told = []
        for event in map(json.loads, self._process.stdout):
            assert event["type"] != "extension_error" and event.get("success", True), event
            if event["type"] == last:
                return "\n".join(told)
            if event.get("method") == "notify":
                told.append(event["message"])
            elif event.get("method") in ("select", "input", "confirm"):
                key = "confirmed" if event["method"] == "confirm" else "value"
                self._send(type="extension_ui_response", id=event["id"], **{key: answers.pop(0)})
        raise AssertionError("Pi ended early")

    def _send(self, **message):
        print(json.dumps(message), file=self._process.stdin, flush=True)
