//! Finds a pad's mapping line: in the environment, in the user's file, or in the table that we carry.
//!
//! gilrs carries the same table, but gives no way to read it, drops the sign of a half axis, ignores
//! `~`, and matches only the exact version. So we take its events by their raw codes, and map them here.

use std::{cmp::Reverse, env, path::PathBuf};

use zedex_tools::Error;

use super::{Device, Layout};
use crate::storage;

pub(super) const TABLE: &str = include_str!("../../gamecontrollerdb/gamecontrollerdb.txt");
const VARIABLE: &str = "SDL_GAMECONTROLLERCONFIG";
const PLATFORM: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "Windows",
    (_, true) => "Mac OS X",
    _ => "Linux",
};

pub struct Database {
    path: PathBuf,
    /// The user's lines. A later one wins.
    lines: String,
}

pub(super) struct MappingLine<'a> {
    pub guid: &'a str,
    pub fields: &'a str,
}

impl<'a> MappingLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (guid, rest) = line.trim().split_once(',')?;
        let (_name, fields) = rest.split_once(',')?;
        let is_guid = guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_guid.then_some(Self { guid, fields })
    }

    pub fn is_for(&self, platform: &str) -> bool {
        let named = self.fields.split_once("platform:");
        named.is_none_or(|(_, rest)| rest.starts_with(platform))
    }

    /// How far the version is from that of `device`, if this is for the same product.
    /// A GUID is the bus, a checksum of the name, the vendor, the product, the version and the driver.
    fn distance(&self, device: &Device) -> Option<u16> {
        let is_same = [0..4, 8..24, 28..32]
            .into_iter()
            .all(|part| self.guid[part.clone()].eq_ignore_ascii_case(&device.guid[part]));
        let version = |guid: &str| u16::from_str_radix(&guid[24..28], 16).map(u16::swap_bytes);
        let distance = version(self.guid)
            .ok()?
            .abs_diff(version(&device.guid).ok()?);
        (is_same && self.is_for(PLATFORM)).then_some(distance)
    }
}

impl Database {
    /// Gives warnings too.
    pub fn open(path: PathBuf) -> (Self, Vec<String>) {
        let mut faults = Vec::new();
        let file = storage::read_text(&path).map_err(|fault| faults.push(fault));
        let file = file.map(|file| file.text).unwrap_or_default();
        let variable = env::var(VARIABLE).unwrap_or_default();
        for (source, text) in [(path.as_path(), &file), (VARIABLE.as_ref(), &variable)] {
            let bad = text.lines().position(is_mistake).map(|index| index + 1);
            let cause =
                bad.map(|line| format!("line {line} is not a pad's mapping, and is ignored"));
            faults.extend(cause.map(|cause| Error::new(source, cause)));
        }
        let lines = format!("{file}\n{variable}\n");
        let warnings = faults.iter().map(Error::to_string).collect();
        (Self { path, lines }, warnings)
    }

    /// The layout, and whether it is for this very version. Of other versions the nearest is taken,
    /// since Linux marks with a high bit the pads whose driver has rearranged their buttons.
    pub fn find(&self, device: &Device) -> Option<(Layout, bool)> {
        let entries = TABLE.lines().chain(self.lines.lines());
        let candidates = entries
            .filter_map(MappingLine::parse)
            .filter_map(|entry| Some((entry.distance(device)?, Layout::parse(entry.fields))));
        let (distance, layout) = candidates
            .filter(|(_, layout)| !layout.switches.is_empty())
            .max_by_key(|(distance, layout)| {
                (*distance == 0, layout.fits(device), Reverse(*distance))
            })?;
        Some((layout, distance == 0))
    }

    /// Adds a line to the user's file, in place of any that this pad had.
    pub fn keep(&mut self, device: &Device, layout: &Layout) -> Result<(), Error> {
        let name = device
            .name
            .replace(|c: char| ",:".contains(c) || c.is_control(), " ");
        let (guid, fields) = (&device.guid, layout.fields());
        let new = format!("{guid},{name},{fields}platform:{PLATFORM},\n");
        self.lines += &new;
        let is_replaced =
            |line| MappingLine::parse(line).and_then(|it| it.distance(device)) == Some(0);
        let old = storage::read_text_to_edit(&self.path)?;
        let kept = old.lines().filter(|line| !is_replaced(line));
        let text: String = kept.flat_map(|line| [line, "\n"]).collect();
        storage::write(&self.path, (text + &new).as_bytes())
    }
}

/// SDL has a few words, such as `xinput`, that stand in for a GUID.
fn is_mistake(line: &str) -> bool {
    let line = line.trim();
    let skipped = ["#", "xinput,", "default,", "hidapi,"];
    let is_skipped = line.is_empty() || skipped.iter().any(|start| line.starts_with(start));
    !is_skipped
        && MappingLine::parse(line).is_none_or(|it| Layout::parse(it.fields).switches.is_empty())
}
