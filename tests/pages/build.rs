//! Joins each page's Rust blocks, in order, into one program.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("Cargo should set `OUT_DIR`");
    let pages = [
        ("../../README.md", "readme.rs"),
        ("../../docs/bevy.md", "manual.rs"),
    ];
    for (page, program) in pages {
        println!("cargo::rerun-if-changed={page}");
        let text = fs::read_to_string(page)?;
        let starts = text.split("```rust").skip(1);
        let code: String = starts.filter_map(|rest| rest.split("```").next()).collect();
        fs::write(Path::new(&out).join(program), code)?;
    }
    Ok(())
}
