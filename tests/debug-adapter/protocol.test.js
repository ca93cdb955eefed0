// The stream itself: bad messages, and clients that ask in another order.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Editor, scratchFolder } from "./editor.js";

/** @param {string} body */
const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

/**
 * @param {string} command
 * @param {unknown} [args]
 */
const request = (command, args) => framed(JSON.stringify({ seq: 1, type: "request", command, arguments: args }));

test("each bad message gets an error, and the next is answered", () => {
  const bad = [
    framed("{ not JSON"),
    framed("[]"),
    framed('{"seq":1,"type":"event"}'),
    "Content-Length: many\r\n\r\n",
    "Content-Length: 99999999999\r\n\r\n",
    "hello\r\n\r\n",
    request("fly £"),
    request("launch", { program: "lost.tap" }),
    request("launch", { program: "builtin:demo", model: "zx81" }),
    request("launch", 7),
    request("scopes", { frameId: 99 }),
    request("variables", { variablesReference: "one" }),
    request("setBreakpoints", { source: { path: "a.c" }, breakpoints: [{ line: -1 }] }),
    request("evaluate", { expression: "(".repeat(100_000) }),
    request("evaluate", { expression: "1 / 0" }),
    request("readMemory", { memoryReference: "0x10000", count: 1 }),
    request("disassemble", { memoryReference: "0", instructionCount: 1e9 }),
  ];
  const input = request("launch", { program: "builtin:demo" }) + bad.map((it) => it + request("threads")).join("");
  const { status, stdout } = spawnSync("zedex-headless", ["debug"], { input, encoding: "utf8" });
  assert.equal(status, 0);
  const bodies = stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1);
  assert.equal(bodies.map(framed).join(""), stdout);
  const responses = bodies.map((it) => JSON.parse(it)).filter((it) => it.type === "response");
  assert.deepEqual(responses.map((it) => it.success), [true, ...bad.flatMap(() => [false, true])]);
  assert.ok(responses.every((it) => it.success || it.message));
});

test("the command line's options stand for those that the launch leaves out", () => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, "a.bin"), Buffer.from([0x18, 0xFE]));
  const input = (/** @type {object} */ more) =>
    request("launch", { program: "a.bin", address: 32768, ...more }) + request("evaluate", { expression: "*40000" });
  const run = (/** @type {string[]} */ flags, more = {}) =>
    spawnSync("zedex-headless", ["debug", ...flags], { cwd: folder, input: input(more), encoding: "utf8" }).stdout;
  assert.match(run(["--cheat", "40000,7"]), /"result":"7"/);
  assert.match(run(["--cheat", "40000,7"], { cheats: "40000,8" }), /"result":"8"/);
  assert.match(run(["--tape", "lost.tap"]), /"message":"lost.tap: /);
});

test("breakpoints that are set before the launch are placed by it, and lines can count from 0", () => {
  const folder = scratchFolder();
  // NOP : NOP : JR to the start
  fs.writeFileSync(path.join(folder, "a.bin"), Buffer.from([0, 0, 0x18, 0xFC]));
  fs.writeFileSync(path.join(folder, "a.asm"), " nop\n\n nop\n jr $-2\n");
  const traces = [[1, 32768], [3, 32769], [4, 32770]].map(([line, at]) => `a.asm|${line}||0|2|${at}|T|\n`);
  fs.writeFileSync(path.join(folder, "a.sld"), `|SLD.data.version|1\n${traces.join("")}`);
  return Editor.use(folder, async (editor) => {
    const initializing = editor.initializeRequest({ adapterID: "zedex", linesStartAt1: false });
    await Promise.all([editor.waitForEvent("initialized"), initializing]);
    const early = await editor.breakAt("a.asm", "nop");
    assert.deepEqual([early.verified, early.reason], [false, "pending"]);
    await editor.configurationDoneRequest();
    const changed = editor.waitForEvent("breakpoint");
    const stop = await editor.go("launch", { program: path.join(folder, "a.bin"), address: 32768 });
    assert.deepEqual([(await changed).body.breakpoint.line, stop.hitBreakpointIds], [2, [early.id]]);
    assert.equal(await editor.value("pc"), "0x8001");
  });
});

test("what a program saves is kept, even as it crashes, or else its loss is told once", () => {
  const folder = scratchFolder();
  // XOR A : LD DE,1 : CALL SA-BYTES, in two frames; then DI : HALT
  const save = [0xAF, 0x11, 1, 0, 0xCD, 0xC2, 0x04];
  fs.writeFileSync(path.join(folder, "a.bin"), Buffer.from([...save, 0xFB, 0x76, 0x76, ...save, 0xF3, 0x76]));
  const losses = async (/** @type {object} */ more) => {
    let printed = "";
    await Editor.use(folder, async (editor) => {
      await editor.open({ program: "a.bin", address: 32768, ...more });
      assert.equal((await editor.go("continue")).reason, "exception");
      printed = editor.printed;
    });
    return printed.match(/is lost; keep it with "saveTape"/g)?.length ?? 0;
  };
  return Promise.all([losses({}), losses({ saveTape: "a.tap" })]).then((counts) => {
    assert.deepEqual(counts, [1, 0]);
    assert.equal(fs.statSync(path.join(folder, "a.tap")).size, 10);
  });
});
