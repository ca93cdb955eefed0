// What the tests share: an editor's side of a session, and folders to build in. Zedex must be on the PATH.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const MANUAL = fs.readFileSync(path.join(PROJECT, "docs/debugging.md"), "utf8");

/** An empty folder that goes when the tests end. */
export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "zedex ")));
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/**
 * @param {string} folder
 * @param {string} commands
 */
export function shell(folder, commands) {
  return execSync(`set -e\n${commands}`, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** The files that the manual shows, by their names. */
export function manualsFiles() {
  return new Map(Array.from(MANUAL.matchAll(/^`(\S+)`:\n```\w+\n(.*?)^```/gms), (it) => [it[1], it[2]]));
}

export class Editor extends DebugClient {
  /** All that has been written to the console. */
  printed = "";

  /**
   * @param {string} folder
   * @param {string[]} command
   */
  constructor(folder, command) {
    const env = { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
    super(command[0], command[1], "zedex", { env: { ...env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder } });
    this.folder = folder;
    this.defaultTimeout = 30_000;
    this.on("output", (event) => (this.printed += event.body.output));
  }

  /**
   * Runs `body` with an adapter, and then ends that.
   * @param {string} folder
   * @param {(editor: Editor) => Promise<void>} body
   */
  static async use(folder, body, command = ["zedex-headless", "debug"]) {
    const editor = new Editor(folder, command);
    await editor.start();
    try {
      await body(editor);
    } finally {
      await editor.stop();
    }
  }

  /**
   * The library's own leaves its timer running, which would keep the tests from ending.
   * @param {string} name
   * @returns {Promise<any>}
   */
  waitForEvent(name) {
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`no ${name} event`)), this.defaultTimeout).unref();
      this.once(name, resolve);
    });
  }

  /**
   * @param {string} command
   * @param {object} [args]
   */
  async ask(command, args) {
    return (await this.customRequest(command, { threadId: 1, ...args })).body;
  }

  /**
   * Launches a program, which stops at its entry.
   * @param {object} args
   */
  async open(args) {
    await this.initializeRequest();
    const launching = this.ask("launch", { cwd: this.folder, stopOnEntry: true, ...args });
    await Promise.all([this.waitForEvent("initialized"), launching]);
    assert.equal((await this.go("configurationDone")).reason, "entry");
  }

  /**
   * Makes a request that sets the program moving, and gives the body of its next stop.
   * @param {string} command
   * @param {object} [args]
   */
  async go(command, args) {
    return (await Promise.all([this.waitForEvent("stopped"), this.ask(command, args)]))[0].body;
  }

  /**
   * The first line of a file that holds `text`.
   * @param {string} file
   * @param {string} text
   */
  place(file, text) {
    const whole = path.join(this.folder, file);
    const line = fs.readFileSync(whole, "utf8").split("\n").findIndex((it) => it.includes(text)) + 1;
    assert.ok(line, `${file} has no ${text}`);
    return { path: whole, line };
  }

  /**
   * Makes this the file's only breakpoint, or with no text leaves it none.
   * @param {string} file
   * @param {string} [text]
   * @param {object} [more]
   */
  async breakAt(file, text, more) {
    const { path, line } = this.place(file, text ?? "");
    const breakpoints = text ? [{ line, ...more }] : [];
    return (await this.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints[0];
  }

  /**
   * @param {string} file
   * @param {string} text
   */
  async runTo(file, text) {
    await this.breakAt(file, text);
    assert.equal((await this.go("continue")).reason, "breakpoint");
    await this.breakAt(file);
  }

  /** @param {string} name */
  async watch(name) {
    const { dataId } = await this.ask("dataBreakpointInfo", { name });
    await this.ask("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
  }

  async frames() {
    return (await this.stackTraceRequest({ threadId: 1 })).body.stackFrames;
  }

  async routines() {
    return (await this.frames()).map((frame) => frame.name).join(" ");
  }

  /** The text of the line that a frame is at, with single spaces. */
  async line(depth = 0) {
    const { source, line } = (await this.frames())[depth];
    const lines = fs.readFileSync(source?.path ?? "", "utf8").split("\n");
    return lines[line - 1].trim().replace(/\s+/g, " ");
  }

  /**
   * @param {string} expression
   * @returns {Promise<string>}
   */
  async value(expression, frameId = 1) {
    return (await this.ask("evaluate", { expression, frameId, context: "hover" })).result;
  }

  /**
   * The variables in a scope of the innermost frame, or within one of them.
   * @param {string} scope
   * @param {string[]} names
   */
  async variables(scope, ...names) {
    /** @type {{ name: string, variablesReference: number, value?: string, type?: string, evaluateName?: string }[]} */
    let list = (await this.scopesRequest({ frameId: 1 })).body.scopes;
    for (const name of [scope, ...names]) {
      const variablesReference = list.find((it) => it.name === name)?.variablesReference ?? 0;
      list = (await this.variablesRequest({ variablesReference })).body.variables;
    }
    return list;
  }
}
