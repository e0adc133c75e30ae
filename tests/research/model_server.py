"""A scripted model on loopback that speaks OpenAI's two APIs and Anthropic's."""

import json
import threading
from http.server import ThreadingHTTPServer
from typing import NamedTuple

from tests.servers import JsonHandler

KEY = "dummy-model-key-123456"


class Call(NamedTuple):
    name: str
    arguments: dict


class Refusal(NamedTuple):
    status: int
    code: str = "server_error"
    message: str = "no luck"


def call(tool, /, **arguments):
    return Call(tool, arguments)


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scripts = {}
        self.requests = []
        self.released = threading.Event()

    def script(self, model, *steps):
        """A step is a text, calls, a Refusal, or a function of the request. The last repeats."""
        self.scripts[model] = list(steps)

    def stall(self, _):
        self.released.wait(120)
        return "too late"

    @property
    def models_asked(self):
        return [request["model"] for request in self.requests]

    def said(self, role):
        """The messages of a role in the last request to the chat API."""
        return [each["content"] for each in self.requests[-1]["messages"] if each["role"] == role]


def offered(request):
    return [tool.get("function", tool)["name"] for tool in request.get("tools") or ()]


class _Handler(JsonHandler):
    def do_POST(self):
        request = json.loads(self.read_body())
        self.server.requests.append(request)
        steps = self.server.scripts[request["model"]]
        step = steps.pop(0) if len(steps) > 1 else steps[0]
        step = step(request) if callable(step) else step
        if isinstance(step, Refusal):
            error = {"message": step.message, "type": step.code, "code": step.code}
            return self.reply(step.status, {"error": error}, {"retry-after-ms": 1})
        text = step if isinstance(step, str) else None
        calls = [] if text is not None else [step] if isinstance(step, Call) else step
        turn = len(self.server.requests)
        calls = [(f"call_{turn}_{n}", *each) for n, each in enumerate(calls)]
        common = {"id": f"answer_{turn}", "model": request["model"]}
        if "/chat/" in self.path:
            self.reply(200, common | _chat(text, calls))
        elif "/responses" in self.path:
            self.reply(200, common | _response(text, calls))
        elif request.get("stream"):  # Anthropic's client does that for its larger models.
            events = _events(common | _message(text, calls))
            lines = (f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            self.reply(200, "".join(lines).encode(), {"Content-Type": "text/event-stream"})
        else:
            self.reply(200, common | _message(text, calls))


def _chat(text, calls):
    tool_calls = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for id, name, given in calls
    ]
    message = {"role": "assistant", "content": text, "tool_calls": tool_calls or None}
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return {"object": "chat.completion", "created": 1, "choices": [choice]}


def _response(text, calls):
    output = [
        {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(given)}
        for id, name, given in calls
    ]
    content = [{"type": "output_text", "text": text, "annotations": []}]
    message = {"type": "message", "id": "msg_1", "role": "assistant", "content": content}
    output = output or [message]
    return {"object": "response", "created_at": 1, "status": "completed", "output": output}


def _message(text, calls):
    uses = [
        {"type": "tool_use", "id": id, "name": name, "input": given} for id, name, given in calls
    ]
    return {
        "type": "message",
        "role": "assistant",
        "content": uses or [{"type": "text", "text": text}],
        "stop_reason": "tool_use" if calls else "end_turn",
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def _events(message):
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"]}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}
