//! Looks for everything that is wrong with a tape.

use zedex_core::tape::{Block, Content, Damage, Tape, TapeError};

use super::records::{Record, Role, records};

/// Something wrong with a tape or a disk, or unusual about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether it is damage, as against something that a loader of the tape's own may expect.
    pub is_damage: bool,
    /// One line, which names the block and its offset, or the file.
    pub message: String,
}

impl From<TapeError> for Finding {
    fn from(error: TapeError) -> Self {
        Self {
            is_damage: true,
            message: error.to_string(),
        }
    }
}

/// All the findings about a tape, in the order of its blocks.
pub fn check(tape: &Tape<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut last_header = None;
    for (block, records) in records(tape) {
        let damage = block.damage();
        findings.extend(damage.map(Finding::from));
        for record in &records {
            last_header = matches!(record.role, Role::Header(_)).then_some(block);
            if damage.is_none() {
                findings.extend(examine(&block, record));
            }
        }
    }
    // A jump or call may play the data after its header, though the file has it before.
    let reorders = |block: Block<'_>| matches!(block.content, Content::Jump(_) | Content::Call(_));
    if let Some(block) = last_header.filter(|_| !tape.all_blocks().any(reorders)) {
        findings.push(finding(&block, true, "is a header with no data after it"));
    }
    let unplayable = tape.flow_damage().or_else(|| Tape::new(tape.bytes()).err());
    let unplayable = unplayable.map(Finding::from);
    findings.extend(unplayable.filter(|finding| !findings.contains(finding)));
    findings
}

fn examine(block: &Block<'_>, record: &Record<'_>) -> Option<Finding> {
    if record.is_checksum_ok() == Some(false) {
        return Some(if record.is_rom_speed || record.header().is_some() {
            block.error(Damage::BadChecksum).into()
        } else {
            let doubt = "does not have the ROM's checksum, but its loader may use another";
            finding(block, false, doubt)
        });
    }
    let (Role::File(header), len) = (record.role, record.payload().len()) else {
        return None;
    };
    let stated = header.length;
    (len != usize::from(stated)).then(|| {
        let mismatch = format!("has {len} bytes where its header says {stated}");
        finding(block, false, &mismatch)
    })
}

fn finding(block: &Block<'_>, is_damage: bool, what: &str) -> Finding {
    Finding {
        is_damage,
        message: format!("block {} at offset {} {what}", block.index, block.offset),
    }
}
