// The real server, from server.py, as the phones and the tests reach it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";

const ROOT = new URL("../../", import.meta.url);

export class Server {
  /** The true time. It passes only when a test says so. */
  now = Date.UTC(2026, 9, 9, 17);
  #agent = new http.Agent({ keepAlive: true });

  async start() {
    const python = process.env.KOZEL_TEST_PYTHON ?? new URL(".venv/bin/python", ROOT).pathname;
    const options = { cwd: ROOT, stdio: ["pipe", "pipe", "inherit"] };
    this.process = spawn(python, ["-m", "tests.phone.server"], options);
    const exited = once(this.process, "exit").then(() => ["0"]);
    this.port = Number((await Promise.race([once(this.process.stdout, "data"), exited]))[0]);
    this.modules = await this.control("joined_modules");
    this.page = /id="page"[^>]*>(.*?)<\/script>/s.exec((await this.ask("/play")).text)[1];
    return this;
  }

  stop() {
    this.#agent.destroy();
    this.process.stdin.end();
  }

  /** Empties the server, and gives it one league. */
  async newLeague() {
    ({ id: this.league, key: this.key } = await this.control("start"));
  }

  async control(name, ...given) {
    const reply = await this.ask(`/test/${name}`, { method: "POST", body: JSON.stringify(given) });
    return JSON.parse(reply.text).result;
  }

  async ask(path, { method, body, headers } = {}) {
    const own = { Authorization: `Bearer ${this.key}`, "X-Now": this.now };
    const options = { host: "127.0.0.1", port: this.port, agent: this.#agent, path, method };
    const request = http.request({ ...options, headers: { ...headers, ...own } });
    const [reply] = await once(request.end(body), "response");
    const text = Buffer.concat(await reply.toArray()).toString();
    if (reply.statusCode >= 500) throw new Error(`${path} gave ${reply.statusCode}`);
    const date = new Date(this.now).toUTCString();
    return { status: reply.statusCode, headers: new Headers({ ...reply.headers, date }), text };
  }
}
