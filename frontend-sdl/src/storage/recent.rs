//! Which game is which, and `recent.toml`.

use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};
use zedex_tools::{input::Input, report};

const MOST_RECENT: usize = 14;
const BASIC: &str = "basic";

/// A game is known by its content, so its saves and profile follow it when it is moved or zipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    id: String,
    pub title: String,
    #[serde(serialize_with = "lossy")]
    path: Option<PathBuf>,
}

/// TOML holds only UTF-8. A game with another name can still be continued, from its state.
fn lossy<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref()
        .map(Path::to_string_lossy)
        .serialize(serializer)
}

impl Default for Identity {
    /// A machine with no file in it.
    fn default() -> Self {
        Self {
            id: BASIC.into(),
            title: "BASIC".into(),
            path: None,
        }
    }
}

impl Identity {
    pub fn of(input: &Input) -> Self {
        let ours = zedex_games::ALL
            .iter()
            .find(|game| game.tape == input.bytes);
        let stem = input.path.file_stem().unwrap_or_default();
        let absolute = path::absolute(&input.path).ok();
        let path = absolute.as_ref().filter(|_| input.game.is_none());
        Self {
            id: ours.map_or_else(
                || sha1_smol::Sha1::from(&input.bytes).digest().to_string(),
                |game| game.name.into(),
            ),
            title: ours.map_or_else(
                || report::harmless(stem.display()),
                |game| game.title.into(),
            ),
            path: Some(path.unwrap_or(&input.path).clone()),
        }
    }

    /// Fit to be a file's name.
    pub fn id(&self) -> String {
        self.id.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    }

    /// The title, fit to be a file's name.
    pub fn file_stem(&self) -> String {
        let words = self.title.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
        if stem.is_empty() { self.id() } else { stem }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn ours(&self) -> Option<&'static zedex_games::Game> {
        zedex_games::find(&self.id)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    /// The newest first.
    #[serde(rename = "game")]
    pub games: Vec<Identity>,
}

impl Recent {
    pub fn add(&mut self, game: &Identity) {
        self.games.retain(|other| other.id != game.id);
        self.games.insert(0, game.clone());
        self.games.truncate(MOST_RECENT);
    }
}
