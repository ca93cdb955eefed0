// Our own demo, which is all assembler: built with source lines, and as the tape that is built in.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Editor, PROJECT, scratchFolder, shell } from "./editor.js";

const folder = scratchFolder();
for (const name of ["Makefile", "demo", "runtime"]) {
  fs.cpSync(path.join(PROJECT, "games", name), path.join(folder, name), { recursive: true });
}
shell(folder, "make DEBUG=1 build/demo/demo.ihx");

test("the demo's tape is debugged by its lines", () =>
  Editor.use(folder, async (editor) => {
    await editor.open({ program: "demo/demo.tap", symbols: "build/demo/demo.cdb" });
    assert.equal(await editor.line(), "di");
    await editor.runTo("demo/main.s", "call    move_player");
    await editor.go("next");
    assert.equal(await editor.line(), "call weave_ribbon");

    await editor.value(".hold FIRE");
    await editor.watch("beams");
    assert.match((await editor.go("continue")).description, /^Write of 1 to 0x.... \(beams\)/);
    assert.equal(await editor.routines(), "fire_beam main_loop");
    assert.equal(await editor.line(1), "call move_player");
    assert.match(await editor.value("beams"), /^0x.... \(byte 1, /);
    await editor.go("stepBack");
    assert.equal(await editor.line(), "ld (beams), a");
    assert.equal(await editor.value("*beams"), "0");
  }));

test("with no lines it has labels, steps by instructions, pauses and restarts", () =>
  Editor.use(folder, async (editor) => {
    await editor.open({ program: "builtin:demo", late_timing: true, model: "128k" });
    await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "main_loop", hitCondition: "3" }] });
    await editor.go("continue");
    await editor.go("next");
    assert.equal(await editor.value("pc - main_loop == 3 && *frames == 2"), "1");
    await editor.ask("continue");
    await assert.rejects(editor.frames(), /notStopped/);
    assert.equal((await editor.go("pause")).reason, "pause");
    assert.match(await editor.value(".screen"), /SCORE/i);
    assert.equal((await editor.go("restart")).reason, "entry");
    assert.equal((await editor.go("continue")).reason, "function breakpoint");
  }));
