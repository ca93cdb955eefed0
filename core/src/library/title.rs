//! A game's title, from the name of its file and from its tape.

use super::first_line;
use crate::tape::{Content, Tape};
use alloc::{format, string::String, vec::Vec};

const ARTICLES: [&str; 9] = ["The", "A", "An", "El", "La", "Los", "Las", "Le", "Der"];

/// What to call a game.
///
/// ```
/// use zedex_core::library::Title;
///
/// let title = Title::of_file("Maze, The (1986)(Acme)(Side A)[a].tzx");
/// assert_eq!((&*title.name, &*title.year, &*title.publisher), ("The Maze", "1986", "Acme"));
/// assert_eq!(Title::of_file("big_maze_128k.tap.gz").name, "Big Maze");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Title {
    /// Without any side, model or flags.
    pub name: String,
    /// Such as `1986` or `198x`, or empty.
    pub year: String,
    /// Empty if it is not known.
    pub publisher: String,
}

impl Title {
    /// Reads a name in TOSEC's form, `Title, The (year)(publisher)(more)[flags].ext`, or a plain one.
    pub fn of_file(file_name: &str) -> Self {
        let mut stem = file_name;
        while let Some((rest, _)) = (stem.rsplit_once('.')).filter(|it| super::is_playable(it.1)) {
            stem = rest;
        }
        let is_slug = !stem.contains(|it: char| it.is_uppercase() || it == ' ' || it == '(');
        let spaced = stem.replace(|it| it == '_' || it == '-' && is_slug, " ");
        let (name, tags) = spaced.split_at(spaced.find(['(', '[']).unwrap_or(spaced.len()));
        let fields = tags.split('(').filter_map(|it| Some(it.split_once(')')?.0));
        let mut fields = fields.skip_while(|field| year_in(field).is_none());
        let year = fields.next().and_then(year_in).unwrap_or_default();
        let publisher = fields.next().filter(|it| *it != "-").unwrap_or_default();
        Self {
            name: Some(tidied(name))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| file_name.into()),
            year: year.into(),
            publisher: unswapped(publisher),
        }
    }

    /// Takes what the archive block of a TZX or PZX file says. Its first few kilobytes are enough.
    pub fn read_tape(&mut self, bytes: &[u8]) {
        let Ok(tape) = Tape::unchecked(bytes) else {
            return;
        };
        let info = tape.all_blocks().find_map(|block| match block.content {
            Content::ArchiveInfo(info) => Some(info),
            _ => None,
        });
        for (key, value) in info.into_iter().flatten() {
            let value = first_line(value);
            let (field, value) = match key {
                b"Title" => (&mut self.name, tidied(&value)),
                b"Publisher" => (&mut self.publisher, value),
                b"Year" => (&mut self.year, year_in(&value).unwrap_or_default().into()),
                _ => continue,
            };
            if !value.is_empty() {
                *field = value;
            }
        }
    }

    /// `text` as it is searched: its letters and digits, in lower case.
    pub fn search_key(text: &str) -> String {
        let letters = text.chars().filter(|it| it.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    }

    /// Puts titles in order, with no regard to "The". The sides and versions of one game share it.
    pub fn sort_key(&self) -> (String, String) {
        let name = self.name.strip_prefix("The ").unwrap_or(&self.name);
        (Self::search_key(name), Self::search_key(&self.publisher))
    }
}

fn year_in(field: &str) -> Option<&str> {
    let is_year = |year: &&str| year.bytes().all(|it| it.is_ascii_digit() || it == b'x');
    (field.get(..4)).filter(|year| is_year(year) && ["19", "20"].contains(&&year[..2]))
}

/// TOSEC puts a surname first, and "The" last.
fn unswapped(publisher: &str) -> String {
    let one = |name: &str| match name.split_once(", ") {
        Some((last, first)) if !["Ltd", "Inc", "S.A"].contains(&first.trim_end_matches('.')) => {
            format!("{first} {last}")
        }
        _ => name.into(),
    };
    Vec::from_iter(publisher.split(" - ").map(one)).join(", ")
}

fn tidied(name: &str) -> String {
    let model = ["48", "48k", "48K", "128", "128k", "128K"].into_iter();
    let is_word = |rest: &&str| rest.len() > 3 && rest.ends_with(char::is_alphabetic);
    let mut without_model = model.filter_map(|it| name.trim_end().strip_suffix(it));
    let name = without_model.find(is_word).unwrap_or(name);
    let mut words = Vec::from_iter(name.split_whitespace());
    let is_among = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_version = |word: &str| {
        let number = word.strip_prefix('v').unwrap_or_default();
        number.contains('.') && number.starts_with(|it: char| it.is_ascii_digit())
    };
    loop {
        let dropped = match words[..] {
            [_, .., side, which]
                if is_among(side, &["side", "tape", "disk", "disc"]) && which.len() == 1 =>
            {
                2
            }
            [_, .., last] if is_among(last, &["-", "16k", "48", "48k", "128", "128k"]) => 1,
            [_, .., last] if is_version(last) => 1,
            _ => break,
        };
        words.truncate(words.len() - dropped);
    }
    let name = words.join(" ");
    if !name.contains(char::is_uppercase) {
        let capitalised = words.iter().map(|&word| {
            let mut word = String::from(word);
            word.get_mut(..1).map(str::make_ascii_uppercase);
            word
        });
        return Vec::from_iter(capitalised).join(" ");
    }
    let (main, subtitle) = name.split_at(name.find(" - ").unwrap_or(name.len()));
    match main.rsplit_once(", ") {
        Some((main, article)) if ARTICLES.contains(&article) => {
            format!("{article} {main}{subtitle}")
        }
        _ => name,
    }
}
