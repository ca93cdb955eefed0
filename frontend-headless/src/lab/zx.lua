---@meta
-- The calls of `zedex-headless lab`, for editors that use LuaLS. The prompt's help is made from this.

---A number, a symbol, a sum such as "stars+4", a line such as "main.c:12", a record, or a row with an `address`.
---@alias zx.Address integer|string|{ address: integer }|userdata

---An address as the CPU sees it, or in a bank whether or not that is paged in.
---@alias zx.Location zx.Address|{ address: zx.Address, bank: integer? }

---An address, { from =, to = } or { from =, length = }.
---@alias zx.Range zx.Address|{ from: zx.Address, to: zx.Address }|{ from: zx.Address, length: integer }

---A range, or a list of them.
---@alias zx.Ranges zx.Range|zx.Range[]

---Names such as "A", "ENTER", "FIRE" or "CAPS+1", in any letter case.
---@alias zx.Keys string|string[]

---Numbers, strings, or a list of those.
---@alias zx.Bytes integer|string|(integer|string)[]

---A file of sdcc, sjasmplus, pasmo, z88dk or SkoolKit, a table of names and addresses, or a list of those.
---@alias zx.Symbols string|table<string, zx.Address>|(string|table<string, zx.Address>)[]

---A goal as for `run`, or a function that makes the machine run.
---@alias zx.Stretch zx.Goal|fun(m: zx.Machine): any

---@class zx.OpenOptions
---@field model? "16k"|"48k"|"128k"|"plus2a"|"plus3"|"pentagon"|"pentagon512" Instead of the automatic choice
---@field symbols? zx.Symbols Added to those that one of our own games brings
---@field font? { address: zx.Address, width: integer? } The program's own font, for reading text
---@field rom? string A file to replace the built-in ROM
---@field dos_rom? string A TR-DOS ROM to replace Zedex's own DOS
---@field load? "fast"|"real" Fast loading, as by default, or the real time
---@field tape? string A tape to put in the deck without starting it
---@field disk? string A disk to put in the drive without starting it
---@field stereo? "mono"|"abc"|"acb" Where the AY's channels are heard
---@field issue2? boolean An issue 2 keyboard, on a 16K or a 48K
---@field late_timing? boolean A ULA whose display runs one T-state late
---@field snow? boolean False for no snow when I points into contended RAM
---@field kempston? boolean False to unplug the Kempston interface
---@field with? string The only add-ons to fit, such as "ay,mouse" or "none", instead of each that the program uses
---@field usr0? boolean Start a 128K in 48 BASIC with paging open
---@field block? integer Start the tape at this block, from 0 as in `zedex-tape list`
---@field select? integer Take this entry of a TZX select block, or this BASIC program of a disk, from 1
---@field address? integer|string Run the file as a raw binary, loaded here
---@field start? integer|string Enter a raw binary or Intel HEX here, and not at its lowest address
---@field keep_playing? boolean Run the deck whether or not the program listens
---@field invert_tape? boolean Turn the tape's signal over
---@field find_controls? boolean False to leave `m:pad` on its mapping
---@field snapshot? string For an RZX recording that does not hold its own
---@field save_tape? string A TAP file to which what the program saves is added; a clone's saves are not
---@field save_disk? string Where a copy of the disk is written if the program changes it; a clone's changes are not
---@field pok? string The POK file of the cheats, instead of the one named like the program
---@field cheats? zx.Cheat|zx.Cheat[] Cheats to make once the game is in memory

---A cheat's number, its name or a part of that, perhaps with "=VALUE"; or pokes such as "35136,0".
---@alias zx.Cheat integer|string

---@class zx.Controls
---@field left string? The name of a key, or nil if the game has no such control
---@field right string?
---@field up string?
---@field down string?
---@field fire string?
---@field spare string[] Other keys that it answers, the most useful first
---@field route string The key script that takes it into play
---@field frames integer The frames that this takes

---@class zx.Events
---@field frames? integer This many frames have ended
---@field t_states? integer At least this many T-states have passed
---@field steps? integer This many instructions, interrupts or cycles of a HALT have run
---@field pc? zx.Ranges The instruction here is next
---@field read? zx.Ranges An instruction has read a byte here, other than its opcode
---@field write? zx.Ranges An instruction has written a byte here
---@field port_in? zx.Address|zx.Address[] This port has been read; under 256, any with that low byte
---@field port_out? zx.Address|zx.Address[] The same for a write
---@field interrupt? boolean An interrupt has been taken, and its handler is next
---@field sp_outside? zx.Ranges An instruction or an interrupt has taken SP out of here
---@field text? string This text has come onto the screen
---@field value? integer Only the reads and writes of this byte
---@field bank? integer Only the addresses in this bank
---@field times? integer Only the Nth of the events that are not lengths of time

---@class zx.Goal: zx.Events
---@field when? fun(event: zx.Event): any Only the events that this accepts; alone, it is asked after each frame
---@field timeout? integer An error after this many frames; 3000 unless a length of time is given

---@class zx.Event
---@field kind string The goal that was met, by its name: `"frames"`, `"pc"`, `"write"` and so on
---@field pc integer The instruction that made the access or moved SP, or else the next one
---@field address integer Of a read or write
---@field port integer Of a port's read or write
---@field value integer The byte that was read or written

---@class zx.Registers
---@field af integer
---@field bc integer
---@field de integer
---@field hl integer
---@field ix integer
---@field iy integer
---@field sp integer
---@field pc integer
---@field af_alt integer
---@field bc_alt integer
---@field de_alt integer
---@field hl_alt integer
---@field memptr integer
---@field a integer
---@field f integer
---@field b integer
---@field c integer
---@field d integer
---@field e integer
---@field h integer
---@field l integer
---@field ixh integer
---@field ixl integer
---@field iyh integer
---@field iyl integer
---@field i integer
---@field r integer
---@field im integer
---@field iff1 boolean
---@field iff2 boolean
---@field halted boolean
---@field carry boolean
---@field parity boolean
---@field half_carry boolean
---@field subtract boolean
---@field zero boolean
---@field sign boolean

---Any of the fields that `registers` returns. A pair can be given a symbol.
---@alias zx.SomeRegisters zx.Registers|table<string, integer|string|boolean>

---@class zx.CallOptions
---@field [string] any Registers, as for `set_registers`
---@field stack? zx.Bytes Arguments to put above the return address, lowest address first
---@field interrupts? boolean Run with interrupts on, for a routine that waits for one
---@field timeout? integer An error after this many frames; 3000 by default

---@class zx.View
---@field border? "none"|"normal"|"full" 256×192, 320×240 (the default) or 352×296
---@field x? integer The left of a rectangle, from the paper's corner
---@field y? integer Its top
---@field width? integer To the paper's edge by default
---@field height? integer The same

---@class zx.PictureOptions: zx.View
---@field memory? boolean Draw screen memory as it is now, even if a frame has just ended

---@class zx.ScreenshotOptions: zx.PictureOptions
---@field scale? integer A zoom of 1 to 16

---@class zx.CaptureOptions: zx.View
---@field scale? integer A zoom of 1 to 16
---@field every? integer Keep one picture in this many

---@class zx.SpriteOptions
---@field width? integer In pixels, a multiple of 8; 8 by default
---@field height? integer 8 by default
---@field byte_step? integer From one byte of a row to the next; 1 by default
---@field row_step? integer From one row to the next; straight on by default
---@field ink? integer A colour from 0 to 15; black by default
---@field paper? integer White by default

---@class zx.GridOptions
---@field captions? (string|number)[] One for each picture; "\n" starts another line
---@field columns? integer All in one strip by default
---@field gap? integer Pixels between the cells; 4 by default
---@field scale? integer Zooms the pictures, but not the captions

---@class zx.Layout
---@field [integer] string "name", "name:type" or "name:type@offset"
---@field size? integer The bytes in a record, if its fields do not fill it
---@field first? integer The number of the first record; 1 by default

---@class zx.Found
---@field address integer
---@field bank? integer On a 128K, from 0xC000
---@field name? string

---@class zx.Difference: zx.Found
---@field before integer
---@field after integer

---@class zx.Differences
---@field [integer] zx.Difference
---@field registers { name: string, before: any, after: any }[]

---@class zx.Instruction
---@field address integer
---@field label? string
---@field bytes string In hexadecimal
---@field instruction string

---@class zx.Traced
---@field t_states integer Since the trace began
---@field address integer
---@field name? string
---@field instruction string
---@field af integer The registers are those from before the instruction
---@field bc integer
---@field de integer
---@field hl integer
---@field ix integer
---@field iy integer
---@field sp integer

---@class zx.Frame
---@field address integer The next instruction, or else the call that it waits for
---@field name string The same, as "label+3"
---@field routine string Its function, or the label before it
---@field file? string
---@field line? integer
---@field interrupt? boolean True if an interrupt entered it

---@class zx.Routine
---@field name string
---@field address? integer
---@field calls integer
---@field t_states integer In its own instructions
---@field percent number The same, as a share of the stretch
---@field total integer With what it called, but without interrupts and HALTs
---@field longest integer The total of its slowest call

---@class zx.Use
---@field from integer
---@field to integer
---@field name? string
---@field run boolean
---@field read boolean
---@field written boolean

---@class zx.Map
---@field [integer] zx.Use
---@field picture zx.Picture A pixel for each address: green if run, blue if read, red if written

zx = {}

---@class zx.Machine
local m = {}

---@class zx.Picture
local picture = {}

---Starts a machine at frame 0 of a file, or at power-on.
---@param file? string A tape, disk, snapshot, screen, recording or save state, or "builtin:NAME"
---@param options? zx.OpenOptions
---@return zx.Machine
function zx.open(file, options) end

---Makes an independent copy, which has no callbacks.
---@return zx.Machine
function m:clone() end

---Puts a tape in the deck or a disk in the drive, and leaves the program running.
---@param file string
function m:insert(file) end

---Writes a .z80, .sna, .szx, .state or .scr file.
---@param path string
function m:save(path) end

---Says which Spectrum this is.
---@return "16k"|"48k"|"128k"|"plus2a"|"plus3"|"pentagon"|"pentagon512"
function m:model() end

---Counts the frames that have ended since `zx.open`.
---@return integer
function m:frame() end

---Counts the T-states since power-on, or since this frame began.
---@param since? "power-on"|"frame"
---@return integer
function m:t_states(since) end

---Runs until the first of some events.
---@param goal zx.Goal
---@return zx.Event
function m:run(goal) end

---Runs single instructions.
---@param count? integer 1 by default
---@return zx.Event
function m:step(count) end

---Undoes steps exactly, with any pokes and keys between them.
---Going forward again repeats those, until you change something.
---@param count? integer 1 by default
function m:step_back(count) end

---Lists the routine that is running, and then each that it will return to.
---@return zx.Frame[]
function m:backtrace() end

---Runs a routine alone, and returns its T-states.
---Its results stay in the registers. PC, SP and the interrupt state go back to what they were.
---@param address zx.Address
---@param registers? zx.CallOptions
---@return integer t_states Or nil, if a callback stopped it
function m:call(address, registers) end

---Calls a function at each of some events. If that returns true, the run stops.
---@param events zx.Events
---@param callback fun(event: zx.Event): any
---@return integer id
function m:on(events, callback) end

---Removes some callbacks, or all.
---@param ... integer What `on` returned
function m:off(...) end

---Reads all the registers.
---@return zx.Registers
function m:registers() end

---Sets some registers.
---@param registers zx.SomeRegisters
function m:set_registers(registers) end

---Reads the AY's registers, numbered 0 to 15, and which is `selected`. Nil if there is no AY.
---@return table<integer|"selected", integer>?
function m:ay() end

---Reads a byte.
---@param address zx.Location
---@return integer
function m:peek(address) end

---Writes bytes in order. ROM stays as it is.
---@param address zx.Location
---@param ... zx.Bytes
function m:poke(address, ...) end

---Reads bytes as a string.
---@param address zx.Location
---@param length integer
---@return string
function m:read(address, length) end

---Shows memory in hexadecimal and as characters, for `print`.
---@param address zx.Location
---@param length? integer 128 by default, or all of a record
---@return string
function m:hexdump(address, length) end

---Reads a word.
---@param address zx.Location
---@return integer
function m:peek_word(address) end

---Writes words in order.
---@param address zx.Location
---@param ... integer|string Numbers or symbols
function m:poke_word(address, ...) end

---Reads a number that has two decimal digits in each byte.
---@param address zx.Location
---@param length integer In bytes
---@param order? "big"|"little" Whether the high digits come first, as they do by default
---@return integer
function m:peek_bcd(address, length, order) end

---Writes a number with two decimal digits in each byte.
---@param address zx.Location
---@param value integer
---@param length integer In bytes
---@param order? "big"|"little"
function m:poke_bcd(address, value, length, order) end

---Reads the last value that was written to port 0x7FFD.
---@return integer
function m:paging() end

---Pages a 128K as port 0x7FFD does, even if that is locked.
---@param value integer
function m:set_paging(value) end

---Names the fields of a record in memory, or of a table of them, for reading and writing.
---The types are byte, signed, word, signed_word, bytesN, textN, bcdN and little_bcdN.
---@param address zx.Location
---@param layout zx.Layout
---@param count? integer With none, the result is one record
---@return any
function m:records(address, layout, count) end

---Searches memory for bytes, among which `false` matches any.
---@param bytes integer|string|(integer|string|false)[]
---@param range? zx.Ranges All of RAM by default, in every bank
---@return zx.Found[]
function m:find(bytes, range) end

---Lists the bytes that are different in another machine.
---@param other zx.Machine
---@param range? zx.Ranges All of RAM by default, in every bank
---@return zx.Differences
function m:diff(other, range) end

---Gives the address of a symbol, a record or a record's field.
---@param address any
---@param field? string
---@return integer
function m:address(address, field) end

---Names an address, as "label", "label+3" or "0x8003".
---@param address zx.Address
---@return string
function m:name(address) end

---Gives the line of source that an instruction came from, or nil.
---@param address? zx.Location PC by default
---@return string? file
---@return integer? line
function m:line(address) end

---Gives every symbol's value, by its name.
---@return table<string, integer>
function m:symbols() end

---Adds symbols.
---@param symbols zx.Symbols
---@param options? { bank: integer? } The bank of a file's addresses from 0xC000, where it gives none
function m:add_symbols(symbols, options) end

---Lists instructions.
---@param address? zx.Location PC by default
---@param count? integer 16 by default
---@return zx.Instruction[]
function m:disassemble(address, count) end

---Runs a stretch, and lists each instruction with its registers.
---@param stretch zx.Stretch
---@param options? { only: zx.Ranges?, last: integer? } Keep only some addresses, or the last so many rows
---@return zx.Traced[]
function m:trace(stretch, options) end

---Runs a stretch, and lists the T-states of each routine, the busiest first.
---@param stretch zx.Stretch
---@param options? { by: "call"|"label" } Whether time goes to what was called, or to the nearest label
---@return zx.Routine[]
function m:profile(stretch, options) end

---Runs a stretch, and lists the addresses that were run, read and written.
---@param stretch zx.Stretch
---@return zx.Map
function m:map(stretch) end

---Runs a stretch, and lists how often each line of source was run.
---@param stretch zx.Stretch
---@param path? string An lcov file to write
---@return { file: string, line: integer, runs: integer }[]
function m:coverage(stretch, path) end

---Holds keys down, besides any that already are.
---@param ... zx.Keys
function m:hold(...) end

---Lets go of some keys, or all.
---@param ... zx.Keys
function m:release(...) end

---Runs with keys down, and then with them up.
---@param keys zx.Keys
---@param down? integer|zx.Goal 5 frames by default
---@param up? integer 5 frames by default, or none after a goal
---@return zx.Event? event That which reached the goal
function m:press(keys, down, up) end

---Runs while typing as a person would; "\n" is ENTER.
---@param text string
function m:type(text) end

---Moves the Kempston mouse, and runs nothing. Most programs take a count as a pixel.
---@param right integer From -127 to 127
---@param down integer The same
function m:move_mouse(right, down) end

---Holds a button of the mouse, and releases any other.
---@param button? "left"|"right"|"both"|"none" The left one by default
function m:hold_mouse(button) end

---Runs with a button of the mouse down, and then up.
---@param button? "left"|"right"|"both" The left one by default
---@param down? integer Frames, 5 by default
---@param up? integer The same
function m:click(button, down, up) end

---Names the add-ons that are fitted now, such as "ulaplus".
---@return string[]
function m:add_ons() end

---Runs with buttons of player 1's pad down and then up, through the same controls as the window.
---@param buttons string|string[] Names such as "right" or "up+south"
---@param down? integer Frames; 5 by default
---@param up? integer Frames; 5 by default
function m:pad(buttons, down, up) end

---Finds what steers the game, on a clone that is first taken into play. Nil if there is no way in.
---@return zx.Controls?
function m:controls() end

---Takes the game past its menus, with nothing watching and no frame counted. An error if there is no way in.
---@return zx.Controls
function m:play() end

---Turns a cheat on or off. It is made once the game is in memory, and again after each load.
---@param cheat zx.Cheat
---@param on? boolean True by default
function m:cheat(cheat, on) end

---The cheats on offer, in the order of their numbers.
---@return { name: string, on: boolean }[]
function m:cheats() end

---Reads the screen as 24 lines of text.
---@return string
function m:text() end

---Takes the frame that has just ended or, at any other moment, a picture of screen memory.
---@param options? zx.PictureOptions
---@return zx.Picture
function m:picture(options) end

---Writes what `picture` takes as a PNG file.
---@param path string
---@param options? zx.ScreenshotOptions
function m:screenshot(path, options) end

---Draws bytes of memory as a bitmap.
---@param address zx.Location
---@param options? zx.SpriteOptions
---@return zx.Picture
function m:sprite(address, options) end

---Runs a stretch, and writes its frames as a .gif, its sound as a .wav, or both.
---@param path string|string[]
---@param stretch zx.Stretch
---@param options? zx.CaptureOptions
function m:capture(path, stretch, options) end

---Writes a PNG file.
---@param path string
---@param options? { scale: integer? }
function picture:save(path, options) end

---Gives the width and height.
---@return integer width
---@return integer height
function picture:size() end

---Gives a pixel's colour: 0 to 7, or 8 more with BRIGHT. Under ULAplus it is the nearest of those.
---@param x integer From 0, at the picture's own left
---@param y integer From 0, at its top
---@return integer
function picture:pixel(x, y) end

---Gives a pixel's red, green and blue, each from 0 to 255.
---@param x integer From 0, at the picture's own left
---@param y integer From 0, at its top
---@return integer, integer, integer
function picture:colour(x, y) end

---Lays pictures out as a strip or grid, with captions.
---@param pictures zx.Picture[]
---@param options? zx.GridOptions
---@return zx.Picture
function zx.grid(pictures, options) end

---Writes pictures of one size as a GIF.
---@param path string
---@param pictures zx.Picture[]
---@param options? { every: integer?, scale: integer? } Each is shown for `every` frames; 1 by default
function zx.gif(path, pictures, options) end

---Lines rows up as text, for `print`.
---@param rows any A list of tables or records
---@param columns? string[] Names, each perhaps with a format, as in "seed:%04X"
---@return string
function zx.table(rows, columns) end

---Makes CSV of rows.
---@param rows any A list of tables or records
---@param columns? string[] As for `zx.table`
---@return string
function zx.csv(rows, columns) end

---Makes JSON of a value.
---@param value any
---@return string
function zx.json(value) end

---Writes a string as a file, whole or not at all.
---@param path string
---@param text string
function zx.write(path, text) end
