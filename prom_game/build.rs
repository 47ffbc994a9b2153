//! The assets are built into the program, and Cargo would not notice a new one by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
