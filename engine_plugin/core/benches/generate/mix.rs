//! A world of made-up rules, in about the proportions of Prom Week's library.
//!
//! The costly kinds of condition are dealt from [`deck`]s, so their totals are
//! exact. Everything else is drawn.

mod cast;
mod condition;
mod deck;
mod exchanges;
mod rules;
mod schema;
mod triggers;

use cif_core::{MANIFEST, Sources};

use super::Dice;

/// The mix for a cast of this size, at least two. Prom Week's is 18. The rules
/// are the same at every size.
pub(crate) fn mix(cast: usize) -> Sources {
    let mut dice = Dice::new(4);
    Sources::default()
        .with(MANIFEST, file(&schema::items()))
        .with("rules.ron", file(&rules::items(&mut dice)))
        .with("exchanges.ron", file(&exchanges::items(&mut dice)))
        .with("triggers.ron", file(&triggers::items(&mut dice)))
        .with("cast.ron", file(&cast::items(&mut dice, cast)))
}

fn file(items: &[String]) -> String {
    list(items) + "\n"
}

/// A RON list with an item on each line.
fn list(items: &[String]) -> String {
    format!("[\n{}\n]", items.join(",\n"))
}
