//! A pad that a script works.

use zedex_core::{
    Keys,
    controls::{Button, Buttons},
    session::Session,
};

/// Reads names such as `right+south`.
pub fn buttons(names: &str) -> Result<Buttons, String> {
    let button = |name: &str| {
        let unknown = |known| format!("there is no button {:?}; {known}", name.trim());
        name.trim().parse::<Button>().map_err(unknown)
    };
    names.split('+').map(button).collect()
}

/// The keys for the next frame, with the first player holding `buttons`. Nobody is waiting, so each
/// search is finished at once.
pub fn keys(session: &mut Session, buttons: Buttons) -> Keys {
    session.set_has_pad(true);
    session.find_controls_now();
    let intent = session.read_pads([buttons, Buttons::NONE]);
    while session.advance_search() {}
    session.hold_keys(intent.keys)
}
