//! Picks the posts that react to a turn.

use std::collections::BTreeSet;

use crate::{
    eval::{binding::Binding, view::View},
    name::Name,
    state::draw::{Dice, Purpose},
    wording::scene::{Line, stage},
};

const POSTS_PER_TURN: u64 = 2;

/// Draws from the posts that fit and have not been `posted`, and adds them to that.
pub(super) fn draw(view: View, posted: &mut BTreeSet<Name>) -> Vec<Line> {
    let mut fitting = Vec::new();
    for post in view
        .book
        .posts
        .iter()
        .filter(|post| !posted.contains(&post.name))
    {
        let bindings = view.all(&post.when, &Binding::EMPTY);
        if !bindings.is_empty() {
            fitting.push((post, bindings));
        }
    }

    let dice = Dice::new(view.state, Purpose::Post);
    let mut lines = Vec::new();
    for salt in 0..POSTS_PER_TURN.min(fitting.len() as u64) {
        let (post, bindings) = fitting.remove(dice.below(salt, fitting.len() as u64) as usize);
        if let Some(binding) = dice.pick(salt + POSTS_PER_TURN, &bindings) {
            lines.extend(stage(view, &post.script, binding).scene.lines);
        }
        posted.insert(post.name.clone());
    }
    lines
}
