//! `zedex-headless`.

fn main() -> std::process::ExitCode {
    zedex_headless::run_command_line()
}
