std = "lua54"
read_globals = { "zx" }
max_line_length = 100
