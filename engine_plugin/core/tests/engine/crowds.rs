//! A world written for a handful still runs when hundreds join it.

use std::path::Path;

use cif_core::{Profile, Report, Society, Sources};

use crate::harness::{compile, holds, members, set};

const NEWCOMERS: usize = 300;

#[test]
fn the_village_runs_with_300_newcomers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds/village");
    let mut village = Society::new(compile(Sources::read(folder).unwrap()), 0);
    for n in 0..NEWCOMERS {
        let profile = Profile::new(format!("newcomer{n}"), "Newcomer");
        village.join(profile).unwrap();
        set(&mut village, &format!("at(@newcomer{n}, @square)"));
    }
    let [player, baker, witness] = members(&village, ["player", "baker", "newcomer0"]);

    // The whole square sees the theft, which gives the triggers someone to fire for.
    let theft = Report::new("theft", ["stole(thief, victim)"])
        .by("thief", player)
        .about("victim", baker);
    village.report(&theft).unwrap();
    let fired = village.run_triggers().unwrap();
    assert!(fired.len() >= NEWCOMERS, "{} fired", fired.len());
    assert!(holds(&village, "trust(@newcomer299, @player) == 25"));

    village.advance();
    assert_eq!(village.step(), 1);

    // The baker was at the bakery, and has yet to hear of it.
    let offers = village.offers(witness, baker).unwrap();
    let best = offers.first().expect("something should be on offer");
    assert_eq!(best.exchange().name, "Gossip", "{offers:?}");
}
