//! Starts Last Dance.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    prom_game::main()
}
