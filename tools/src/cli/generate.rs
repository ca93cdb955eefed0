//! `--generate`: a program's manual page and shell completions, made from its `--help`.

use clap::{Arg, Command, ValueEnum, value_parser};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use std::io::{self, Write};

pub const FLAG: &str = "generate";

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Man,
    Bash,
    Zsh,
    Fish,
}

pub fn flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .value_name("KIND")
        .value_parser(value_parser!(Kind))
        .exclusive(true)
        .help_heading(None)
        .help("Print the manual page, or completions for a shell")
}

pub fn print(kind: Kind, command: Command) -> io::Result<()> {
    let name = command.get_name().to_owned();
    let mut command = command.bin_name(name).disable_help_subcommand(true);
    command.build();
    let mut text = Vec::new();
    match kind {
        Kind::Man => text = manual(&command)?.into(),
        Kind::Bash => Shell::Bash.generate(&command, &mut text),
        Kind::Zsh => Shell::Zsh.generate(&command, &mut text),
        Kind::Fish => Shell::Fish.generate(&command, &mut text),
    }
    io::stdout().write_all(&text)
}

/// One page, with a section for each subcommand.
fn manual(command: &Command) -> io::Result<String> {
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    describe(&man, &mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned();
    for subcommand in command.get_subcommands() {
        let mut section = Vec::new();
        describe(&Man::new(subcommand.clone()), &mut section)?;
        page += &format!(".SH \"{} {}\"\n", command.get_name(), subcommand.get_name());
        page += &String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
    }
    Ok(page)
}

fn describe(man: &Man, out: &mut Vec<u8>) -> io::Result<()> {
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)
}
