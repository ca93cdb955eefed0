; The Beta 128's hardware, TR-DOS's variables and disk layout, and what we use of 48 BASIC.

; The WD1793's ports, and the interface's own.
COMMAND         = 0x1F
STATUS          = 0x1F
TRACK           = 0x3F
SECTOR          = 0x5F
DATA            = 0x7F
SYSTEM          = 0xFF
ULA             = 0xFE
PAGING          = 0x7FFD

; SYSTEM when read, and when written with a drive's number added.
FINISHED        = 0x80
WANTS_BYTE      = 0x40
SIDE_0          = 0x3C
SIDE_1          = 0x2C

RESTORE         = 0x08
SEEK            = 0x18
READ_SECTOR     = 0x80
WRITE_SECTOR    = 0xA0
READ_ADDRESS    = 0xC0
INTERRUPT       = 0xD0

; The bits of STATUS.
BUSY            = 0
INDEX           = 1
NOT_FOUND       = 4
PROTECTED       = 6
ANY_FAULT       = 0x7F                  ; a mask of all but "not ready"

; What OPERATION can be besides READ_SECTOR and WRITE_SECTOR. Both take BYTE_COUNT bytes.
READ_PART       = 1
COMPARE         = 2

; The 112 bytes by which BASIC moves up.
VARIABLES       = 0x5CB6
VARIABLES_SIZE  = 112
NEW_NAME        = 0x5CB7                ; 8 bytes, which TR-DOS leaves unused
BASIC_GATE      = 0x5CC2                ; a RET in RAM, whose fetch pages this ROM out
DRIVE_MODES     = 0x5CC8                ; one for each drive: bit 0 is 80 tracks, bit 1 two sides
BUFFER_SECTOR   = 0x5CCC
LAST_STATUS     = 0x5CCD
WRITING         = 0x5CCE
START_LINE      = 0x5CD1
ARRAY_NAME      = 0x5CD2
LOAD_MODE       = 0x5CD6
BAD_SECTORS     = 0x5CD6
BYTE_COUNT      = 0x5CD7
STREAM          = 0x5CD8
GIVEN_ADDRESS   = 0x5CD9
GIVEN_LENGTH    = 0x5CDB
FILE_NAME       = 0x5CDD                ; from here, a catalogue entry
FILE_TYPE       = 0x5CE5
FILE_START      = 0x5CE6                ; of BASIC: the length with its variables
FILE_LENGTH     = 0x5CE8                ; of BASIC: the length without them
FILE_SECTORS    = 0x5CEA
FILE_POSITION   = 0x5CEB
POSITION        = 0x5CF4                ; the sector and track after the last that was moved
DRIVE           = 0x5CF6
VERIFYING       = 0x5CF9                ; 0xFF if so
STEP_RATES      = 0x5CFA
OPERATION       = 0x5CFE
SECTOR_NUMBER   = 0x5CFF                ; from 0
SECTOR_ADDRESS  = 0x5D00
SAVED_HL        = 0x5D02
SAVED_DE        = 0x5D04
MATCH_LENGTH    = 0x5D06                ; how much of an entry a search compares
ERASED_COUNT    = 0x5D07
BUFFER_CLOSED   = 0x5D0C
ERROR_CODE      = 0x5D0F
OLD_ERR_SP      = 0x5D13
CALLER          = 0x5D15
SYSTEM_COPY     = 0x5D16
STARTED         = 0x5D17
DEFAULT_DRIVE   = 0x5D19
EXIT_ROUTINE    = 0x5D1A
CALLER_SP       = 0x5D1C
FILE_NUMBER     = 0x5D1E
BUFFER          = 0x5D25                ; opened below BASIC's channels while it is needed
BUFFER_SIZE     = 257
BOOT_REQUEST    = 0x5B00                ; MARK here has the prompt run `boot`
MARK            = 0xAA

; LOAD_MODE. With any other value, only the address is given.
AS_SAVED        = 0
ADDRESS_AND_LENGTH = 3
ADDRESS_ONLY    = 0xFF

; CALLER. A program is shown no messages.
FROM_PROMPT     = 0
FROM_EDIT_LINE  = 1
FROM_PROGRAM    = 0xFF

; ERROR_CODE
NO_FILE         = 1
FILE_EXISTS     = 2
NO_SPACE        = 3
CATALOGUE_FULL  = 4
NO_DISK         = 6
DISK_ERROR      = 7
NEEDS_TR_DOS    = 9
BAD_COMMAND     = 12
VERIFY_FAILED   = 13

; Track 0 has eight sectors of entries, and then one about the disk.
SECTORS_A_TRACK = 16
ENTRY_SIZE      = 16
NAME_SIZE       = 8
MOST_FILES      = 128
ERASED          = 1                     ; in place of a name's first letter
INFO_SECTOR     = 8
FIRST_FREE      = BUFFER + 225
DISK_KIND       = BUFFER + 227
FILE_COUNT      = BUFFER + 228
FREE_SECTORS    = BUFFER + 229
ERASED_FILES    = BUFFER + 244
DISK_LABEL      = BUFFER + 245

; BASIC's variables
KSTATE          = 0x5C00
REPDEL          = 0x5C09
STRMS           = 0x5C10
CHARS           = 0x5C36
RASP            = 0x5C38
ERR_NR          = 0x5C3A
FLAGS           = 0x5C3B
TV_FLAG         = 0x5C3C
ERR_SP          = 0x5C3D
NEWPPC          = 0x5C42
NSPPC           = 0x5C44
PPC             = 0x5C45
BORDCR          = 0x5C48
VARS            = 0x5C4B
CHANS           = 0x5C4F
PROG            = 0x5C53
DATADD          = 0x5C57
E_LINE          = 0x5C59
CH_ADD          = 0x5C5D
STKBOT          = 0x5C63
STKEND          = 0x5C65
DF_SZ           = 0x5C6B
FLAGX           = 0x5C71
UDG             = 0x5C7B
ATTR_P          = 0x5C8D
RAMTOP          = 0x5CB2
P_RAMT          = 0x5CB4

; The bits of FLAGS.
NUMERIC         = 6
RUNNING         = 7

; BASIC's routines and tables
PRINT_A         = 0x0010
GET_CHAR        = 0x0018
NEXT_CHAR       = 0x0020
BC_SPACES       = 0x0030
MERGE_LINES     = 0x08CE
CLS             = 0x0D6B
CLS_LOWER       = 0x0D6E
CLEAR_PRB       = 0x0EDF
EDITOR          = 0x0F2C
MAIN_4          = 0x1303
CHANNEL_TABLE   = 0x15AF
STREAM_TABLE    = 0x15C6
CHAN_OPEN       = 0x1601
MAKE_ROOM       = 0x1655
MAKE_ROOM_UNTESTED = 0x165A
SET_MIN         = 0x16B0
RECLAIM_1       = 0x19E5
RECLAIM_2       = 0x19E8
STMT_RET        = 0x1B76
REPORT_2        = 0x1C2E
REPORT_C        = 0x1C8A
FIND_INT2       = 0x1E99
TEST_ROOM       = 0x1F05
BREAK_KEY       = 0x1F54
SCANNING        = 0x24FB
LOOK_VARS       = 0x28B2
STK_FETCH       = 0x2BF1
COPY_BYTES      = 0x33C3                ; an LDIR and a RET
LETTER_SHAPES   = 0x3E08

ENTER           = 0x0D
HIDDEN_NUMBER   = 0x0E                  ; five bytes follow
END_OF_VARS     = 0x80
QUOTE           = 0x22
RET_OPCODE      = 0xC9
NOT_SERVED_OPCODE = 0xF7

; Calls a routine of 48 BASIC, with all registers passed both ways.
        .macro  basic routine
        rst     0x20
        .dw     routine
        .endm
