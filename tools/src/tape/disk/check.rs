//! Looks for everything that is wrong with a disk.

use zedex_core::disk::trdos;

use super::{Catalogue, File};
use crate::tape::Finding;

impl Catalogue<'_> {
    /// All the findings: about the image, then its files, then its other sectors.
    pub fn check(&self) -> Vec<Finding> {
        // A disk that starts by its boot sector may have anything where the catalogue would be.
        let needs_files = !self.has_boot_sector();
        let finding = |is_damage| move |message| Finding { is_damage, message };
        let image = self.disk.damage().map(|damage| damage.to_string());
        let no_catalogue = (self.files.is_none() && needs_files)
            .then(|| "the disk has no catalogue and no boot sector".into());
        let errors = image.or(no_catalogue).into_iter().map(finding(true));
        let damaged = self.damaged_files().map(finding(needs_files));
        let oddities = self.files().iter().filter_map(|file| self.oddity(file));
        let warnings = oddities.chain(self.faulty_sectors()).map(finding(false));
        errors.chain(damaged).chain(warnings).collect()
    }

    /// A line about each file that could not be read whole.
    pub fn damaged_files(&self) -> impl Iterator<Item = String> {
        let damaged = self.files().iter().filter(|file| file.is_damaged);
        damaged.map(|file| about(file, "has sectors that are missing or faulty"))
    }

    fn oddity(&self, file: &File) -> Option<String> {
        let (has, stated) = (file.data.len(), file.header?.length);
        if has < stated.into() && file.place.as_ref().is_none_or(|it| !it.is_empty()) {
            let mismatch = format!("has {has} bytes where its header says {stated}");
            return Some(about(file, &mismatch));
        }
        let place = file.place.as_ref().filter(|place| !place.is_empty())?;
        let shares = |other: &&File| {
            let theirs = other.place.clone().unwrap_or_default();
            other.index < file.index && theirs.start.max(place.start) < theirs.end.min(place.end)
        };
        if let Some(other) = self.files().iter().find(shares) {
            let sharing = format!("shares sectors with file {}", other.index);
            return Some(about(file, &sharing));
        }
        let info = trdos::info(self.disk)?;
        (place.end > info.first_free && info.free_sectors > 0)
            .then(|| about(file, "lies on sectors that the disk counts as free"))
    }

    fn faulty_sectors(&self) -> Option<String> {
        let places = (0..self.disk.cylinders()).flat_map(|cylinder| [(cylinder, 0), (cylinder, 1)]);
        let mut faulty = places.flat_map(|place| {
            let track = self.disk.track(place.0, place.1);
            let sectors = track.into_iter().flat_map(|track| &track.sectors);
            sectors.filter_map(move |sector| sector.fault.map(|_| place))
        });
        let (cylinder, side) = faulty.next()?;
        Some(format!(
            "faulty sectors, which a protection may expect: {}, from track {cylinder}, side {side}",
            1 + faulty.count()
        ))
    }
}

fn about(file: &File, what: &str) -> String {
    format!("file {} \"{}\" {what}", file.index, file.name_as_text())
}
