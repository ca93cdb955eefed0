//! `controls`: what steers a game, and the keys that take it into play.

use crate::Failure;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use zedex_core::{
    Key,
    controls::{NoRoute, Press, Route},
};
use zedex_tools::{
    Player, Setup,
    cli::{self, MachineFlags},
    output,
};

/// Which game to look at.
#[derive(Clone, Debug, clap::Args)]
#[command(mut_args(cli::refuse_saving))]
pub struct Options {
    /// A tape, disk, snapshot or save state, plain or zipped, or builtin:NAME
    file: PathBuf,

    /// Print JSON, with null for a control that the game lacks
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let setup = Setup::from(options.machine.clone());
    let input = setup.read(&options.file)?;
    input.report();
    let route = Player::start(Some(&input), &setup)?
        .session_mut()
        .skip_to_play();
    let route = route.map_err(|cause| input.error(advice(cause)))?;

    let text = match options.json {
        true => format!("{:#}\n", Value::Object(json_fields(&route))),
        false => table(&route),
    };
    Ok(output::print(|out| out.write_all(text.as_bytes()))?)
}

/// What to tell someone for whom no way in was found.
pub fn advice(cause: NoRoute) -> String {
    format!("{cause}; get past its menus with capture's --press or --keys, and save a .state")
}

/// Each control's name and key.
pub fn stick(route: &Route) -> [(&'static str, Option<&'static str>); 5] {
    let found = &route.findings;
    let controls = [
        ("left", found.left),
        ("right", found.right),
        ("up", found.up),
        ("down", found.down),
        ("fire", found.fire),
    ];
    controls.map(|(name, key)| (name, key.map(Key::name)))
}

pub fn spare(route: &Route) -> Vec<&'static str> {
    route.findings.spare.iter().map(|key| key.name()).collect()
}

/// The presses, as `--keys` reads them.
pub fn key_script(route: &Route) -> String {
    let line = |Press { frame, keys, hold }: &Press| format!("{frame} {keys} {hold}\n");
    route.presses.iter().map(line).collect()
}

fn json_fields(route: &Route) -> Map<String, Value> {
    let controls = stick(route).map(|(name, key)| (name, json!(key)));
    let rest = [
        ("spare", json!(spare(route))),
        ("route", json!(key_script(route))),
        ("frames", json!(route.frames)),
    ];
    let fields = controls.into_iter().chain(rest);
    fields.map(|(name, value)| (name.into(), value)).collect()
}

fn table(route: &Route) -> String {
    let rows = stick(route).map(|(name, key)| format!("{name:6} {}\n", key.unwrap_or("none")));
    let mut text = rows.concat();
    if !route.findings.spare.is_empty() {
        text += &format!("spare  {}\n", spare(route).join(" "));
    }
    if route.frames > 0 {
        let (frames, script) = (route.frames, key_script(route));
        text += &format!("\n# Play begins at frame {frames}.\n{script}");
    }
    text
}
