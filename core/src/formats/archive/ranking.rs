//! Which of the files in a zip a player most likely wants.

use crate::{Model, kind::Kind};
use alloc::{string::String, vec::Vec};

/// Lower is likelier. Fields count in their order.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    class: Class,
    is_later_part: bool,
    misfit: Misfit,
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Playlist,
    Tape,
    Disk,
    Recording,
    Snapshot,
    Archive,
    Tune,
    /// A cassette, unless it is only the music.
    Sound,
    /// Something that goes with a program, and is no substitute for it.
    Screen,
    Pokes,
}

impl Class {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Playlist => Self::Playlist,
            Kind::Tape => Self::Tape,
            Kind::Disk => Self::Disk,
            Kind::Recording => Self::Recording,
            Kind::Tune => Self::Tune,
            Kind::Screen => Self::Screen,
            Kind::Pokes => Self::Pokes,
            _ => Self::Snapshot,
        }
    }

    pub fn is_program(self) -> bool {
        self < Self::Screen
    }
}

/// How a name's "48" or "128" suits the model that was asked for.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Misfit {
    Same,
    Unsaid,
    Other,
}

/// Numbers compare by value, so that part 2 comes before part 10.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Number(u64),
    Text(String),
}

impl Rank {
    pub fn new(name: &str, class: Class, model: Option<Model>) -> Self {
        let words = words(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        Self {
            class,
            is_later_part: is_later_part(&words),
            misfit: misfit(&words, model),
            words,
        }
    }
}

fn misfit(words: &[Word], model: Option<Model>) -> Misfit {
    let names = |model: &Model| words.contains(&Word::Number(16 * model.ram_banks().len() as u64));
    match model {
        Some(model) if names(&model) => Misfit::Same,
        Some(model) if model.has_paging() && names(&Model::Spectrum128) => Misfit::Same,
        Some(_) if Model::ALL.iter().any(names) => Misfit::Other,
        _ => Misfit::Unsaid,
    }
}

/// Whether a member is a read-me, a scan or something that an operating system left behind.
pub fn is_litter(name: &str) -> bool {
    const DOCUMENTS: &[&str] = &[
        "txt", "nfo", "diz", "doc", "md", "me", "1st", "htm", "html", "pdf", "rtf", "url", "ini",
        "db", "jpg", "jpeg", "png", "gif", "bmp",
    ];
    let name = name.to_lowercase();
    let file = name.rsplit('/').next().unwrap_or_default();
    name.split('/').any(|part| part == "__macosx")
        || file.starts_with('.')
        || file == "readme"
        || DOCUMENTS.contains(&file.rsplit_once('.').unwrap_or_default().1)
}

fn words(name: &str) -> Vec<Word> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let sort = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    letters
        .chunk_by(|a, b| sort(a) == sort(b))
        .filter(|run| run[0].is_alphanumeric())
        .map(String::from_iter)
        .map(|word| word.parse().map_or(Word::Text(word), Word::Number))
        .collect()
}

/// `Side B`, `SideB`, `Tape 2` and the like, wherever they come in the name.
fn is_later_part(words: &[Word]) -> bool {
    const PARTS: &[&str] = &[
        "side", "tape", "disk", "disc", "part", "cassette", "cara", "lado",
    ];
    let is_later = |text: &str| matches!(text, "b" | "c" | "d" | "two" | "three");
    words.iter().enumerate().any(|(at, word)| {
        let Word::Text(word) = word else { return false };
        let mut endings = PARTS.iter().filter_map(|part| word.rsplit_once(part));
        endings.any(|(_, ending)| match (ending, words.get(at + 1)) {
            ("", Some(Word::Number(number))) => *number > 1,
            ("", Some(Word::Text(next))) => is_later(next),
            _ => is_later(ending),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_of_a_game_comes_before_the_rest() {
        for [first, second] in [
            ["Game - Side A.tzx", "Game - Side B.tzx"],
            ["game_1.tap", "GAME_2.TAP"],
            ["Zork (Side 1).tzx", "Bonus (Side 2).tzx"],
            ["ZorkSideA.tzx", "BonusSideB.tzx"],
            ["Tape 1 Side B.tzx", "Tape 2 Side A.tzx"],
            ["Zork (Disk 1 of 2).dsk", "Bonus (Disk 2 of 2).dsk"],
            ["level2.tap", "level10.tap"],
            ["Game.tap", "Game (Levels).tap"],
            ["Game (1984).tap", "Game (1984)[a].tap"],
        ] {
            let rank = |name| Rank::new(name, Class::Tape, None);
            assert!(rank(first) < rank(second), "{first} before {second}");
        }
    }
}
