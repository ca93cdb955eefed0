//! What a sound file or a video says about itself.

use zedex_core::{
    session::Session,
    tape::{Content, Tape},
};

/// Each is empty if it is not known.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    pub title: String,
    pub artist: String,
    pub comment: String,
    pub track: String,
}

impl Tags {
    /// Those of the song that is playing, or else of the tape's archive block.
    pub fn of(session: &Session) -> Self {
        let Some(tune) = session.tune() else {
            let title = archived(session.tape(), b"Title").unwrap_or_default();
            let artist = archived(session.tape(), b"Author").unwrap_or_default();
            return Self {
                title,
                artist,
                ..Self::default()
            };
        };
        let track = (tune.songs.len() > 1).then(|| (session.song() + 1).to_string());
        Self {
            title: tune.songs[session.song()].title.clone(),
            artist: tune.author.clone(),
            comment: tune.notes.clone(),
            track: track.unwrap_or_default(),
        }
    }

    /// Those that are known. Formats differ only in the name of the track's number.
    pub fn named(&self, track: &'static str) -> impl Iterator<Item = (&'static str, &str)> {
        let all = [
            ("TITLE", self.title.as_str()),
            ("ARTIST", &self.artist),
            ("COMMENT", &self.comment),
            (track, &self.track),
        ];
        all.into_iter().filter(|(_, text)| !text.is_empty())
    }
}

/// TZX has Latin-1 and a line for each author, and PZX has UTF-8.
fn archived(tape: &[u8], key: &[u8]) -> Option<String> {
    let mut blocks = Tape::unchecked(tape).ok()?.blocks().map_while(Result::ok);
    let (_, text) = blocks.find_map(|block| match block.content {
        Content::ArchiveInfo(mut entries) => entries.find(|entry| entry.0 == key),
        _ => None,
    })?;
    let text = zedex_core::text::utf_8_or_latin_1(&text[..text.len().min(1024)]);
    let lines = text.split(char::is_control).map(str::trim);
    Some(Vec::from_iter(lines.filter(|line| !line.is_empty())).join(", "))
}
