; BASIC's keywords that commands are made of.

T_SCREEN        = 0xAA
T_CODE          = 0xAF
T_PEEK          = 0xBE
T_LINE          = 0xCA
T_CAT           = 0xCF
T_FORMAT        = 0xD0
T_MOVE          = 0xD1
T_ERASE         = 0xD2
T_OPEN          = 0xD3
T_CLOSE         = 0xD4
T_MERGE         = 0xD5
T_VERIFY        = 0xD6
T_DATA          = 0xE4
T_NEW           = 0xE6
T_REM           = 0xEA
T_GO_TO         = 0xEC
T_LOAD          = 0xEF
T_LIST          = 0xF0
T_POKE          = 0xF4
T_RUN           = 0xF7
T_SAVE          = 0xF8
T_RETURN        = 0xFE
T_COPY          = 0xFF
