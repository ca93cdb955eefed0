std = "lua54"
read_globals = { "zx" }
max_line_length = 100

-- Declarations for editors: every function is empty, and a type cannot be wrapped.
files["frontend-headless/src/lab/zx.lua"] = { globals = { "zx" }, unused = false, max_line_length = 120 }
files["frontend-headless/src/lab/prelude.lua"] = { max_line_length = 120 }
