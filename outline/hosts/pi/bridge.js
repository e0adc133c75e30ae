// The JavaScript end of ../bridge.py: one long-lived process, which keeps look-ups warm.

import { execFile, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

// From the directory that holds the Python package: in POSIX's layout, Windows's and a checkout's.
const PROGRAMS = ["../../../bin/outline", "../../Scripts/outline.exe", ".venv/bin/outline"];

/** The command that was installed with this package, even if it is not on PATH. */
function program() {
  const near = PROGRAMS.map((path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url)));
  return process.env.OUTLINE_COMMAND || near.find(existsSync) || "outline";
}

function failure(cause) {
  return new Error(`${program()} failed: ${cause}; OUTLINE_COMMAND names the command to use`);
}

export async function describeTools() {
  try {
    return JSON.parse((await promisify(execFile)(program(), ["serve", "--pi=describe"])).stdout);
  } catch (error) {
    throw failure(error.stderr?.trim() || error.message);
  }
}

export class Bridge {
  #child;
  #pending = new Map();
  #lastId = 0;

  constructor(cwd, confined) {
    this.cwd = cwd;
    this.confined = confined;
  }

  request(method, params, { signal, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      const abort = () => {
        this.#send({ cancel: id });
        settle({ error: "cancelled" });
      };
      const settle = (reply) => {
        if ("progress" in reply) return onProgress?.(reply.progress);
        this.#pending.delete(id);
        signal?.removeEventListener("abort", abort);
        "error" in reply ? reject(new Error(reply.error)) : resolve(reply.result);
      };
      this.#pending.set(id, settle);
      signal?.addEventListener("abort", abort);
      this.#send({ id, method, params });
    });
  }

  /** The process ends its work and exits when its input does. */
  close() {
    this.#child?.stdin.end();
  }

  #send(message) {
    this.#child ??= this.#start();
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  #start() {
    const words = ["serve", "--pi=serve", ...(this.confined ? [] : ["--allow=/"])];
    const child = spawn(program(), words, { cwd: this.cwd, windowsHide: true });
    let complaint = "";
    child.stderr.on("data", (chunk) => (complaint = (complaint + chunk).slice(-2000)));
    child.on("error", (error) => (complaint = error.message));
    child.stdin.on("error", () => {}); // "close" reports it.
    child.on("close", (status, signal) => {
      this.#child = undefined; // The next request starts another.
      const { message } = failure(complaint.trim().split("\n").at(-1) || (signal ?? status));
      for (const settle of this.#pending.values()) settle({ error: message });
    });
    createInterface({ input: child.stdout }).on("line", (line) => {
      if (!line.startsWith('{"id"')) return;
      const reply = JSON.parse(line);
      this.#pending.get(reply.id)?.(reply);
    });
    return child;
  }
}
