// The manual's way from an empty folder to a breakpoint, in the window as VS Code would start it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Editor, MANUAL, PROJECT, manualsFiles, scratchFolder, shell } from "./editor.js";

test("a newcomer reaches the breakpoint, and steps back", async () => {
  const folder = scratchFolder();
  const files = manualsFiles();
  for (const name of ["main.c", "start.s"]) {
    fs.writeFileSync(path.join(folder, name), files.get(name) ?? "");
  }
  const commands = Array.from(MANUAL.matchAll(/^\$ (.*)$/gm), (it) => it[1]);
  assert.equal(commands.length, 5);
  shell(folder, commands.join("\n"));

  const manifest = fs.readFileSync(path.join(PROJECT, "tools/dist/vscode/package.json"), "utf8");
  const [{ runtime, runtimeArgs }] = JSON.parse(manifest).contributes.debuggers;
  const settings = files.get(".vscode/launch.json")?.replace("${workspaceFolder}", folder);
  const [configuration] = JSON.parse(settings ?? "").configurations;
  const body = async (/** @type {Editor} */ editor) => {
    await editor.hitBreakpoint(configuration, editor.place("main.c", "bounces++"));
    assert.equal(await editor.routines(), "move main start");
    assert.equal(await editor.value("ball"), "{x = 31, dx = -1}");
    await editor.go("stepBack");
    assert.equal(await editor.value("ball.dx"), "1");
  };
  await Editor.use(folder, body, [runtime, ...runtimeArgs]);
});
