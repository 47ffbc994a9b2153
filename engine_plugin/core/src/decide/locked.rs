//! What a menu shows greyed out.

use super::{encounter::Reached, moves::Move, offer, why_not::why_not};
use crate::{
    error::Error, eval::Engine, ids::MemberId, name::Name, rulebook::locale::TextKind,
    wording::narrator::Narrator,
};

/// An exchange or a beat that can't be picked as things stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Locked {
    /// The name of the exchange or the beat.
    pub name: Name,
    /// Its words in a menu.
    pub title: String,
    /// What stands in its way, as far as whoever would pick it knows.
    pub reason: String,
}

/// The exchanges that are not on offer between two characters, in authored order. Those that are
/// done alone are listed only for a character and themselves.
pub(crate) fn exchanges(engine: &Engine, pair: [MemberId; 2]) -> Result<Vec<Locked>, Error> {
    let book = &*engine.state().book;
    let position = |reached: Reached| book.proposal(reached.node).exchange;
    let on_offer = match offer::free_pair(engine.state(), pair)? {
        Some(slots) => engine.look(|view| offer::ranked(view, slots, i64::MIN, position))?,
        None => Vec::new(),
    };

    let is_alone = pair[0] == pair[1];
    let fits = |&node| book.intents()[book.node(node).intent.0].solo == is_alone;
    let mut locked = Vec::new();
    for (at, exchange) in book.exchanges.iter().enumerate() {
        if !on_offer.contains(&at) && exchange.nodes.iter().any(fits) {
            let the_move = Move::new(pair[0], pair[1], exchange.name.clone());
            locked.push(Locked {
                name: exchange.name.clone(),
                title: Narrator::of(engine.state())
                    .plain(TextKind::Title, &exchange.name)
                    .to_owned(),
                reason: why_not(engine, exchange, &the_move)?,
            });
        }
    }
    Ok(locked)
}
