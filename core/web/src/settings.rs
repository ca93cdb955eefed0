//! A program's options, cheats and profile.

use crate::{Spectrum, page};
use alloc::{string::ToString, vec::Vec};
use zedex_core::{controls::Scheme, session::Switch};

/// The first pad's scheme, which is offered among the options.
const STICK: &str = "stick";
const AUTO: &str = "auto";

/// Answers with the profile, as TOML.
#[unsafe(no_mangle)]
pub extern "C" fn profile(spectrum: &mut Spectrum) {
    (spectrum.console.session()).update_profile(&mut spectrum.profile);
    let mut kept = spectrum.profile.clone();
    // One of our games may have other buttons in the next version.
    kept.mappings[0].take_if(|it| Some(*it) == spectrum.own_mapping);
    page::answer(kept.to_string());
}

/// Answers with each option's name, title, value, and choices with spaces between.
#[unsafe(no_mangle)]
pub extern "C" fn options(spectrum: &mut Spectrum) {
    let chosen = spectrum.profile.mappings[0].filter(|&it| Some(it) != spectrum.own_mapping);
    let value = chosen.map_or(AUTO, |mapping| mapping.scheme().name());
    let schemes = Scheme::ALL.iter().map(|scheme| scheme.name());
    let choices = Vec::from_iter([AUTO].into_iter().chain(schemes)).join(" ");
    page::answer_row(&[STICK, "Joystick", value, &choices]);
    for switch in Switch::ALL {
        let (value, choices) = (switch.get(&spectrum.profile.options), switch.choices());
        let value = value.as_ref().unwrap_or(&choices[0]);
        page::answer_row(&[switch.name, switch.title, value, &choices.join(" ")]);
    }
}

/// Takes an option's name and value. Returns whether the program must be started again for it.
#[unsafe(no_mangle)]
pub extern "C" fn set_option(spectrum: &mut Spectrum) -> bool {
    let [name, value] = spectrum.take_text();
    let (profile, session) = (&mut spectrum.profile, spectrum.console.session_mut());
    if name == STICK {
        profile.mappings[0] = value.parse().map_or(spectrum.own_mapping, |scheme| {
            let mut mapping = spectrum.own_mapping.unwrap_or_default();
            mapping.set_scheme(scheme);
            Some(mapping)
        });
        session.use_mappings_of(profile);
    }
    Switch::named(&name).is_some_and(|switch| {
        let is_set = page::or_tell(switch.set(&mut profile.options, &value)).is_some();
        session.set_options(profile.options);
        is_set && switch.needs_restart
    })
}

/// Answers with each cheat's name, `on` if it is on, and its value if it asks for one.
#[unsafe(no_mangle)]
pub extern "C" fn cheats(spectrum: &mut Spectrum) {
    let cheats = spectrum.session().cheats();
    for (index, cheat) in cheats.all().iter().enumerate() {
        let value = cheats.value(index);
        let asked = (cheat.asks_for_value()).then(|| value.unwrap_or(0).to_string());
        let state = value.map_or("", |_| "on");
        page::answer_row(&[&cheat.name, state, &asked.unwrap_or_default()]);
    }
}

/// Takes a cheat's name or pokes, and turns it on. If there is none such, the page is told what there is.
#[unsafe(no_mangle)]
pub extern "C" fn cheat(spectrum: &mut Spectrum) -> bool {
    let [text] = spectrum.take_text();
    let session = spectrum.session();
    let chosen = page::or_tell(session.cheats_mut().choose(&text));
    (chosen.map(|(index, value)| session.turn_cheat_on(index, value))).is_some()
}

/// Turns a cheat off.
#[unsafe(no_mangle)]
pub extern "C" fn cheat_off(spectrum: &mut Spectrum, index: usize) {
    if !spectrum.session().turn_cheat_off(index) {
        page::tell("What that cheat replaced is not known, so only a restart undoes it");
    }
}
