//! Why a snapshot cannot be read or written.

/// Why a snapshot cannot be read or written. Offsets count bytes from the start of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The file ends too soon.
    #[error("the snapshot is cut short in {part}, from offset {offset}")]
    CutShort {
        /// Where the unfinished part starts.
        offset: usize,
        /// What that part holds.
        part: &'static str,
    },
    /// The file breaks the rules of its format.
    #[error("the snapshot is damaged at offset {offset}: {cause}")]
    Damaged {
        /// Where the fault is.
        offset: usize,
        /// What the fault is.
        cause: &'static str,
    },
    /// The file ends without a RAM bank that its model has.
    #[error("the snapshot ends at offset {offset} without RAM bank {bank}")]
    MissingBank {
        /// The length of the file.
        offset: usize,
        /// The bank, numbered as on a 128K.
        bank: u8,
    },
    /// The program was running on a machine, or in an interface's ROM, that is not emulated.
    #[error("the snapshot needs {name}, which is not emulated (offset {offset})")]
    UnsupportedHardware {
        /// Where the file says so.
        offset: usize,
        /// The hardware, such as `a Timex TC2048`.
        name: &'static str,
    },
    /// The file numbers its machine in a way that the format does not define.
    #[error("the snapshot is for unknown hardware, number {number} (offset {offset})")]
    UnknownHardware {
        /// Where the number is.
        offset: usize,
        /// The number.
        number: u8,
    },
    /// The file's memory is packed with zlib, and the core was built without its `alloc` feature.
    #[error(
        "the snapshot's memory at offset {offset} is zlib data, which this build cannot unpack"
    )]
    NeedsAlloc {
        /// Where the packed memory starts.
        offset: usize,
    },
    /// A 48K SNA keeps PC in the two bytes below SP, and those are not both in RAM.
    #[error("a 48K .sna keeps PC below SP, and below {sp:#06X} is ROM; save a .z80 instead")]
    StackInRom {
        /// The stack pointer.
        sp: u16,
    },
    /// Z80 version 1 holds only a 48K whose PC is not 0.
    #[error("Z80 version 1 holds only a 48K whose PC is not 0; save version 3 instead")]
    NotForVersion1,
    /// The format has no room for this model's RAM, or no way to say what is paged.
    #[error("a .{} file cannot hold this machine as it is now; save a .szx instead", .0.extension())]
    NeedsSzx(super::Format),
    /// The machine is one that plays `.ay` tunes.
    #[error("a tune has RAM where a snapshot has ROM; save a .state instead")]
    Tune,
}
