//! A profile as TOML.

use super::{Cheat, Profile, Switch, Values};
use crate::controls::{Action, Button, Mapping, Scheme};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, ops::Range, str::FromStr};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_writer::ToTomlValue;

const PLAYERS: [&str; 2] = ["player1", "player2"];
/// A file with more is some other program's.
const MAX_UNKNOWN_KEYS: usize = 50;

/// A mistake in a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ProfileError {
    /// The line, counted from 1.
    pub line: usize,
    /// The fault.
    pub cause: String,
}

/// A key, in lower case, and its value.
struct Entry<'a> {
    key: String,
    value: &'a DeValue<'a>,
    text: &'a str,
    span: Range<usize>,
}

fn mistake(text: &str, span: &Range<usize>, cause: impl fmt::Display) -> ProfileError {
    let before = text.bytes().take(span.start);
    ProfileError {
        line: 1 + before.filter(|&byte| byte == b'\n').count(),
        cause: cause.to_string(),
    }
}

fn entries<'a>(table: &'a DeTable<'a>, text: &'a str) -> Vec<Entry<'a>> {
    let entry = |(key, value): (&'a Spanned<_>, &'a Spanned<DeValue<'a>>)| Entry {
        key: str::to_ascii_lowercase(AsRef::<str>::as_ref(key.get_ref())),
        value: value.get_ref(),
        text,
        span: key.span(),
    };
    let mut entries = Vec::from_iter(table.iter().map(entry));
    entries.sort_by_key(|entry| entry.span.start);
    entries
}

impl<'a> Entry<'a> {
    fn mistake(&self, cause: impl fmt::Display) -> ProfileError {
        mistake(self.text, &self.span, cause)
    }

    /// A number will do where the name is one, as for key 0.
    fn word(&self) -> Result<String, ProfileError> {
        match self.value {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Boolean(flag) => Ok(flag.to_string()),
            other => Err(self.mistake(format!("{} cannot be a {}", self.key, other.type_str()))),
        }
    }

    fn unknown_word(&self, word: &str, why: impl fmt::Display) -> ProfileError {
        self.mistake(format!("\"{word}\" is unknown: {why}"))
    }

    fn parsed<T: FromStr<Err: fmt::Display>>(&self) -> Result<T, ProfileError> {
        let word = self.word()?;
        (word.trim().parse()).map_err(|why| self.unknown_word(&word, why))
    }

    fn table(&self) -> Result<Vec<Entry<'a>>, ProfileError> {
        let table = self.value.as_table().map(|it| entries(it, self.text));
        table.ok_or_else(|| self.mistake(format!("{} must be a table", self.key)))
    }

    fn tables(&self) -> Result<Vec<Vec<Entry<'a>>>, ProfileError> {
        let table =
            |item: &'a Spanned<DeValue>| Some(entries(item.get_ref().as_table()?, self.text));
        let tables = (self.value.as_array()).and_then(|all| all.iter().map(table).collect());
        tables.ok_or_else(|| self.mistake(format!("{} must be a list of tables", self.key)))
    }
}

#[derive(Default)]
struct Reader {
    profile: Profile,
    ignored: Vec<ProfileError>,
}

impl Reader {
    fn read(&mut self, entry: &Entry) -> Result<(), ProfileError> {
        let player = PLAYERS.iter().position(|name| *name == entry.key);
        match (entry.key.as_str(), Switch::named(&entry.key), player) {
            ("title", ..) => self.profile.title = Some(entry.word()?),
            ("cheat", ..) => {
                for cheat in entry.tables()? {
                    self.read_cheat(entry, &cheat)?;
                }
            }
            ("found", ..) => entry
                .table()?
                .iter()
                .try_for_each(|it| self.read_found(it))?,
            (_, Some(switch), _) => {
                let word = entry.word()?;
                let outcome = switch.set(&mut self.profile.options, &word);
                outcome.map_err(|why| entry.unknown_word(&word, why))?;
            }
            (.., Some(player)) => self.read_pad(player, &entry.table()?)?,
            _ => self.ignore(entry, "there is no such key")?,
        }
        Ok(())
    }

    fn read_found(&mut self, entry: &Entry) -> Result<(), ProfileError> {
        match entry.key.as_str() {
            "machine" => self.profile.choice = Some(entry.parsed()?),
            "controls" => self.profile.layout = Some(entry.parsed()?),
            _ => self.ignore(entry, "there is no such key")?,
        }
        Ok(())
    }

    fn read_pad(&mut self, player: usize, entries: &[Entry]) -> Result<(), ProfileError> {
        let scheme = entries.iter().find(|entry| entry.key == "scheme");
        let scheme = scheme.map_or(Ok(Scheme::FOR_PLAYERS[player]), Entry::parsed)?;
        let mut mapping = Mapping::new(scheme);
        for entry in entries.iter().filter(|entry| entry.key != "scheme") {
            if entry.key != "buttons" {
                self.ignore(entry, "a player has a scheme and buttons")?;
                continue;
            }
            for entry in entry.table()? {
                match entry.key.parse() {
                    Ok(button) => {
                        if let Err(reserved) = mapping.bind(button, entry.parsed()?) {
                            self.ignore(&entry, reserved)?;
                        }
                    }
                    Err(why) => self.ignore(&entry, why)?,
                }
            }
        }
        self.profile.mappings[player] = Some(mapping);
        Ok(())
    }

    fn read_cheat(&mut self, list: &Entry, entries: &[Entry]) -> Result<(), ProfileError> {
        let pokes = entries.iter().find(|entry| entry.key == "pokes");
        let pokes = pokes.ok_or_else(|| list.mistake("a cheat needs its pokes"))?;
        let code = pokes.word()?;
        let mut cheat = Cheat::from_code(&code)
            .ok_or_else(|| pokes.unknown_word(&code, "write pokes like 35136,0+35137,201"))?;
        cheat.is_held = false;
        for entry in entries.iter().filter(|entry| entry.key != "pokes") {
            match entry.key.as_str() {
                "name" => cheat.name = entry.word()?,
                "held" => cheat.is_held = entry.parsed()?,
                _ => self.ignore(entry, "a cheat has a name, pokes and held")?,
            }
        }
        self.profile.cheats.push(cheat);
        Ok(())
    }

    fn ignore(&mut self, entry: &Entry, why: impl fmt::Display) -> Result<(), ProfileError> {
        let unknown = entry.unknown_word(&entry.key, why);
        if self.ignored.len() == MAX_UNKNOWN_KEYS {
            return Err(unknown);
        }
        self.ignored.push(unknown);
        Ok(())
    }
}

impl Profile {
    /// Reads TOML, with keys and names in any letter case. An unknown key may be a later version's,
    /// so it is passed over, and is returned beside the profile.
    ///
    /// ```
    /// use zedex_core::{Model, session::Profile};
    ///
    /// let (profile, ignored) = Profile::parse("model = '128K'\ncolour = 'red'")?;
    /// assert_eq!((profile.options.model, ignored[0].line), (Some(Model::Spectrum128), 2));
    /// # Ok::<(), zedex_core::session::ProfileError>(())
    /// ```
    pub fn parse(text: &str) -> Result<(Self, Vec<ProfileError>), ProfileError> {
        let table = DeTable::parse(text)
            .map_err(|fault| mistake(text, &fault.span().unwrap_or_default(), fault.message()))?;
        let mut reader = Reader::default();
        for entry in entries(table.get_ref(), text) {
            reader.read(&entry)?;
        }
        Ok((reader.profile, reader.ignored))
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, key: &str, value: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{key} = {}", value.to_string().to_toml_value())
}

/// Only what differs from the defaults.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.title {
            write_text(f, "title", title)?;
        }
        for switch in Switch::ALL {
            match (switch.get(&self.options), switch.values) {
                (Some(name), Values::Choice(_)) => write_text(f, switch.name, name)?,
                (Some(value), _) => writeln!(f, "{} = {value}", switch.name)?,
                (None, _) => {}
            }
        }
        for (player, mapping) in PLAYERS.iter().zip(&self.mappings) {
            if let Some(mapping) = mapping {
                write_pad(f, player, mapping)?;
            }
        }
        for cheat in &self.cheats {
            writeln!(f, "\n[[cheat]]")?;
            write_text(f, "name", &cheat.name)?;
            write_text(f, "pokes", cheat.code())?;
            if cheat.is_held {
                writeln!(f, "held = true")?;
            }
        }
        if self.choice.is_some() || self.layout.is_some() {
            writeln!(f, "\n[found]")?;
        }
        (self.choice.iter()).try_for_each(|choice| write_text(f, "machine", choice))?;
        (self.layout.iter()).try_for_each(|layout| write_text(f, "controls", layout))
    }
}

fn write_pad(f: &mut fmt::Formatter<'_>, player: &str, mapping: &Mapping) -> fmt::Result {
    writeln!(f, "\n[{player}]")?;
    write_text(f, "scheme", mapping.scheme())?;
    let plain = Mapping::new(mapping.scheme());
    let actions = Button::ALL.iter().map(|&it| (it, mapping.action(it)));
    let changed: Vec<(Button, Action)> = actions.filter(|it| it.1 != plain.action(it.0)).collect();
    if !changed.is_empty() {
        writeln!(f, "\n[{player}.buttons]")?;
    }
    (changed.into_iter()).try_for_each(|(button, action)| write_text(f, button.name(), action))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    #[test]
    fn a_profile_needs_only_what_differs_and_takes_a_digit_without_quotes() {
        let (profile, _) = Profile::parse("[Player2.buttons]\nL2 = 7").unwrap();
        assert_eq!(profile.mapping(0), Mapping::default());
        let held = [Button::L2, Button::South].into_iter().collect();
        assert_eq!(profile.mapping(1).keys(held), Key::Digit7 | Key::Digit5);
    }

    #[test]
    fn a_profile_cannot_take_the_menu_away() {
        let (profile, ignored) = Profile::parse("[player1.buttons]\nstart = \"0\"").unwrap();
        assert!(ignored[0].cause.contains("kept for the menu"));
        assert_eq!(profile.mapping(0), Mapping::default());
    }

    #[test]
    fn a_wrong_value_names_its_line() {
        let mistake = Profile::parse("snow = false\n\nmodel = 'zx81'").unwrap_err();
        assert!(
            mistake
                .to_string()
                .starts_with("line 3: \"zx81\" is unknown")
        );
    }

    #[test]
    fn every_part_is_read_as_it_is_written() {
        let text = "title = 'A \"game\"'\nmodel = \"128k\"\nsnow = false\nblock = 3\n\n\
            [player1]\nscheme = \"qaop\"\n\n[player1.buttons]\neast = \"CAPS+1\"\n\n\
            [[cheat]]\nname = \"Lives\"\npokes = \"8,35136,0,53+3,49152,9,0\"\nheld = true\n\n\
            [found]\nmachine = \"48k\"\ncontrols = \"O P - - M\"\n";
        let (profile, ignored) = Profile::parse(text).unwrap();
        assert_eq!((profile.to_string().as_str(), ignored), (text, Vec::new()));
    }
}
