// A C program of several files, with structs, recursion, an interrupt handler and two banks.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Editor, PROJECT, manualsFiles, scratchFolder, shell } from "./editor.js";

const folder = scratchFolder();
fs.cpSync(path.join(PROJECT, "tests/debug-adapter/program"), path.join(folder, "src"), { recursive: true });
fs.writeFileSync(path.join(folder, "src/start.s"), manualsFiles().get("start.s") ?? "");
shell(
  folder,
  `mkdir build
  for name in start machine; do sdasz80 -g -y -o build/$name.rel src/$name.s; done
  for file in src/*.c; do sdcc -mz80 --debug --reserve-regs-iy -c -o build/ $file; done
  cd build
  sdcc -mz80 --debug --no-std-crt0 --code-loc 0x8000 --data-loc 0 -o a.ihx \\
    -Wl-b_CODE_1=0x1C000 -Wl-b_CODE_3=0x3C000 start.rel machine.rel main.rel shapes.rel bank_*.rel`,
);

/**
 * @param {string} claim
 * @param {(editor: Editor) => Promise<void>} body
 */
function check(claim, body) {
  test(claim, () =>
    Editor.use(folder, async (editor) => {
      await editor.open({ program: "build/a.ihx" });
      await body(editor);
    }),
  );
}

check("a breakpoint has the stack, and each frame its own variables", async (editor) => {
  await editor.runTo("src/shapes.c", "return 1;");
  assert.equal(await editor.routines(), "factorial factorial factorial factorial main start");
  assert.equal(await editor.line(4), "total = factorial(4);");
  assert.equal(await editor.line(5), "call _main");
  for (const depth of [1, 2, 3, 4]) {
    assert.equal(await editor.value("kept", depth), String(depth));
  }
  assert.deepEqual([await editor.value("count", 1), await editor.value("count", 5)], ["2", "0"]);
  assert.equal(editor.printed, "!");
});

check("a variable that is kept in a register says so", async (editor) => {
  await editor.runTo("src/shapes.c", "volatile int kept = n;");
  assert.equal(await editor.value("n"), "4 (in a register, may be stale)");
});

check("globals and statics have their types, and can be opened and set", async (editor) => {
  await editor.runTo("src/main.c", "total = factorial");
  const globals = (await editor.variables("Globals")).map((it) => `${it.type} ${it.name}`);
  assert.deepEqual(globals.slice(1, 3), ["float ratio", "struct shape[2] shapes"]);
  assert.deepEqual((await editor.variables("Statics")).map((it) => it.name), ["count"]);
  const members = await editor.variables("Globals", "shapes", "[0]", "next");
  assert.deepEqual(members.slice(1, 4).map((it) => it.value), ["{{x = 0, y = 0}, {x = -300, y = 0}}", "5", "1"]);
  assert.match(await editor.value(members[4].evaluateName ?? ""), /^0x.... "square"$/);
  assert.equal(await editor.value("shapes->next->corners[1].x * 2 + shapes::count"), "-598");
  assert.equal(await editor.value("ratio * 2 > 2.5 && &shapes[1] - shapes == 1"), "1");

  await editor.ask("setExpression", { expression: "shapes[1].colour", value: "2" });
  assert.equal(await editor.value("shapes[1].colour + 8 * shapes[1].is_bright"), "10");
  await assert.rejects(editor.ask("setExpression", { expression: "crash", value: "256" }), /does not fit/);
  await editor.ask("setExpression", { expression: "HL", value: "0x1234" });
  assert.equal((await editor.variables("Registers")).find((it) => it.name === "L")?.value, "0x34");
});

check("steps go over, into and out of calls, and back", async (editor) => {
  await editor.runTo("src/main.c", "make_shapes();");
  for (const [command, line] of [
    ["next", "total = factorial(4);"],
    ["stepBack", "make_shapes();"],
    ["stepIn", "shapes[0].next = &shapes[1];"],
    ["next", "shapes[1].corners[1].x = -300;"],
    ["stepOut", "total = factorial(4);"],
    ["stepIn", "volatile int kept = n;"],
    ["stepBack", "total = factorial(4);"],
    ["next", "count++;"],
    ["next", "play();"],
    ["stepIn", "total += in_bank_1(10);"],
    ["stepIn", "volatile int result = number + 1;"],
    ["stepOut", "total += in_bank_1(10);"],
    ["next", "total += in_bank_3(20);"],
    ["stepBack", "total += in_bank_1(10);"],
  ]) {
    assert.equal((await editor.go(command)).reason, "step");
    assert.equal(await editor.line(), line, command);
  }
  assert.equal(await editor.value("total"), "24");
});

check("a watched write stops, and going back undoes it", async (editor) => {
  await editor.runTo("src/main.c", "make_shapes();");
  await editor.watch("shapes[1].corners[1]");
  assert.equal((await editor.go("continue")).reason, "data breakpoint");
  assert.equal(await editor.value("shapes[1].corners[1].x"), "-300");
  assert.equal((await editor.go("reverseContinue")).reason, "data breakpoint");
  assert.equal(await editor.line(), "shapes[1].corners[1].x = -300;");
  assert.equal(await editor.value("shapes[1].corners[1].x"), "0");
  await editor.ask("setDataBreakpoints", { breakpoints: [] });
  assert.equal((await editor.go("reverseContinue")).reason, "entry");
  assert.equal(await editor.value("pc"), "0x8000");
});

check("conditions, hit counts and log points sift the hits, long after the start too", async (editor) => {
  await editor.breakAt("src/shapes.c", "if (kept", { logMessage: "kept is {kept}", hitCondition: "% 2" });
  await editor.breakAt("src/main.c", "        play();", { hitCondition: "20000" });
  await editor.go("continue");
  assert.equal(editor.printed, "!kept is 3\nkept is 1\n");
  assert.equal(await editor.value("count"), "20000");

  await editor.breakAt("src/main.c", "        play();", { condition: "count == 77" });
  await editor.go("reverseContinue");
  assert.equal(await editor.value("total"), String(24 + 76 * 34));
  await editor.breakAt("src/main.c");
  await editor.breakAt("src/bank_3.c", "return result", { condition: "result == 23 && main::count == 30000" });
  await editor.go("continue");
  assert.match(await editor.routines(), /^in_bank_3 \S+ play main start$/);
  assert.match((await editor.breakAt("src/main.c", "ticks++", { condition: "1 +" })).message, /missing/);
});

check("banked code stops only in its own bank", async (editor) => {
  const breakpoints = [{ name: "in_bank_3" }];
  const [placed] = (await editor.ask("setFunctionBreakpoints", { breakpoints })).breakpoints;
  assert.match(placed.instructionReference, /^0x3C0..$/);
  for (const _ of [1, 2]) {
    assert.equal((await editor.go("continue")).reason, "function breakpoint");
    assert.equal(await editor.value("number"), "20");
  }
  await editor.ask("setFunctionBreakpoints", { breakpoints: [] });
  await editor.ask("setInstructionBreakpoints", { breakpoints: [{ instructionReference: "0xC000" }] });
  assert.equal((await editor.go("continue")).reason, "instruction breakpoint");
  assert.equal((await editor.frames())[0].name, "in_bank_1");
});

check("a thousand steps back and forward, over an interrupt and banks, end the same", async (editor) => {
  await editor.runTo("src/main.c", "ticks++");
  assert.match(await editor.routines(), /^on_interrupt \(interrupt\) .*main start$/);
  const state = async () => {
    const memory = await editor.ask("readMemory", { memoryReference: "0x4000", count: 0xC000 });
    return [await editor.value("t_states"), await editor.routines(), await editor.variables("Registers"), memory.data];
  };
  const before = await state();
  const seen = new Set();
  for (let step = 0; step < 1000; step++) {
    await editor.go("stepBack", { granularity: "instruction" });
    seen.add((await editor.frames())[0].name);
  }
  assert.ok(seen.has("in_bank_1") && seen.has("in_bank_3"));
  for (let step = 0; step < 1000; step++) {
    await editor.go("stepIn", { granularity: "instruction" });
  }
  assert.deepEqual(await state(), before);
});

check("it stops by itself at each kind of crash, and says why", async (editor) => {
  await editor.runTo("src/main.c", "        play();");
  await editor.breakAt("src/main.c", "total = factorial");
  for (const [value, id, text] of [
    ["1", "halt", /HALT after DI, at 0x.... \(play\+/],
    ["2", "stack", /has run into the ROM/],
    ["3", "reset", /address 0/],
  ]) {
    await editor.ask("setExpression", { expression: "crash", value });
    const stop = await editor.go("continue");
    assert.equal(stop.reason, "exception");
    assert.match(stop.text, /** @type {RegExp} */ (text));
    assert.equal((await editor.ask("exceptionInfo")).exceptionId, id);
    assert.equal((await editor.go("reverseContinue")).reason, "breakpoint");
  }
  await editor.ask("setExpression", { expression: "crash", value: "2" });
  await editor.ask("setExpression", { expression: "sp", value: "make_shapes + 20" });
  assert.match((await editor.go("continue")).text, /has run into the program's code, at 0x.... \(_make_shapes\+19/);
});

check("memory is read, written and disassembled", async (editor) => {
  await editor.ask("writeMemory", { memoryReference: "0x100C000", offset: 1, data: "AQI=" });
  const read = await editor.ask("readMemory", { memoryReference: "0xC000", count: 3 });
  assert.equal(read.data, "AAEC");
  const end = await editor.ask("readMemory", { memoryReference: "0xFFFF", count: 3 });
  assert.equal(end.unreadableBytes, 2);

  const around = { memoryReference: "copy", instructionOffset: -2, instructionCount: 3 };
  const { instructions } = await editor.ask("disassemble", around);
  const [call, , first] = instructions;
  assert.deepEqual([call.instruction, first.symbol], ["CALL _main", "copy"]);
  assert.equal(call.line, editor.place("src/start.s", "_main").line);
  const top = await editor.ask("disassemble", { memoryReference: "1", instructionOffset: -50, instructionCount: 60 });
  assert.deepEqual([top.instructions.length, top.instructions[49].instruction], [60, "DI"]);
});

test("a call through a pointer is stepped over, and is in the stack however old it is", () => {
  fs.writeFileSync(
    path.join(folder, "pointer.c"),
    `int total;
    int wait(int frames, int result) {
        while (frames--) __asm__("halt");
        total++;
        return result;
    }
    int (*pointer)(int, int) = wait;
    void main(void) {
        total = pointer(0, 7);
        total = pointer(300, 8);
    }
    `,
  );
  shell(
    folder,
    `sdcc -mz80 --debug --reserve-regs-iy -c pointer.c
    sdcc -mz80 --debug --no-std-crt0 --code-loc 0x8000 --data-loc 0 -o pointer.ihx build/start.rel pointer.rel`,
  );
  return Editor.use(folder, async (editor) => {
    await editor.open({ program: "pointer.ihx" });
    await editor.runTo("pointer.c", "pointer(0, 7)");
    await editor.go("next");
    assert.deepEqual([await editor.line(), await editor.value("total")], ["total = pointer(300, 8);", "7"]);
    await editor.go("stepBack");
    await editor.go("stepIn");
    assert.equal(await editor.routines(), "wait main start");
    await editor.runTo("pointer.c", "pointer(300, 8)");
    await editor.runTo("pointer.c", "total++");
    assert.equal(await editor.routines(), "wait main start");
    assert.equal(await editor.line(1), "total = pointer(300, 8);");
  });
});

check("a breakpoint's relative path starts where the program's does", async (editor) => {
  fs.writeFileSync(path.join(folder, "shapes.c"), "// Another file of the same name.");
  const { path: whole, line } = editor.place("src/shapes.c", "return 1;");
  const place = async (/** @type {string} */ path) =>
    (await editor.ask("setBreakpoints", { source: { path }, breakpoints: [{ line }] })).breakpoints[0];
  const [other, own] = [await place("shapes.c"), await place("src/shapes.c")];
  fs.rmSync(path.join(folder, "shapes.c"));
  assert.deepEqual([other.verified, own.source.path], [false, whole]);
});

test("the lab has the same lines, and writes their coverage", () => {
  fs.writeFileSync(
    path.join(folder, "a.lua"),
    `local m = zx.open("build/a.ihx", { symbols = "build/a.cdb" })
    m:coverage({ pc = "play" }, "a.info")
    print(m:peek("shapes::count"), m:backtrace()[2].routine, m:line())`,
  );
  assert.match(shell(folder, "zedex-headless lab a.lua"), /^2\tmain\tmain.c\t\d+\n$/);
  const records = fs.readFileSync(path.join(folder, "a.info"), "utf8").split("end_of_record");
  const shapes = records.find((it) => it.includes(`SF:${folder}/src/shapes.c\n`));
  assert.match(shapes ?? "", /FNDA:4,factorial\n.*DA:18,1\nDA:20,3\n/s);
});
