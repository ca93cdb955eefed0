# Reads the linker's symbols, says how much memory is left, and fails if there is too little.
# The linker itself lets a program run past 64K in silence, so the areas' lengths are added up.

function number(hex,    value, i) {
    for (i = 3; i <= length(hex); i++)
        value = value * 16 + index("0123456789ABCDEF", toupper(substr(hex, i, 1))) - 1
    return value
}

$2 ~ /^l__/ { used += number($3) }

END {
    spare = number(top) - number(origin) - used
    printf "%s: %d bytes used, %d spare\n", game, used, spare
    exit spare < 0
}
