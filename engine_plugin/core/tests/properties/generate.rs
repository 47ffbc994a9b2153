//! Writes random worlds that use every feature of the language.
//!
//! Every world declares the same types, and draws a [`Palette`] of them. Its
//! rules read the palette and play writes it, so that even a world of one rule
//! sees that rule's answer change. Each file adds one job to [`Writer`].

mod conditions;
mod conversations;
mod effects;
mod exchanges;
mod host;
mod lives;
mod motives;
mod numbers;
mod rules;
mod schema;
mod scope;
mod storylines;
mod world;

use std::sync::Arc;

use cif_core::{Rulebook, Sources};

use self::schema::Palette;
pub(crate) use self::{motives::PERSONALITIES, scope::Scope};
use crate::dice::Dice;

/// The text of a world.
pub(crate) fn text(seed: u64, shape: Shape) -> String {
    let mut dice = Dice::new(seed);
    let palette = Palette::draw(&mut dice, shape.variety);
    let mut writer = Writer {
        dice,
        palette,
        shape,
        callable: 0,
        reckonable: 0,
        askable: 0,
    };
    writer.world()
}

pub(crate) fn world(seed: u64, shape: Shape) -> Arc<Rulebook> {
    compile(&text(seed, shape))
}

pub(crate) fn compile(text: &str) -> Arc<Rulebook> {
    let sources = Sources::default().with("world.ron", text);
    let rulebook = Rulebook::compile(sources);
    Arc::new(rulebook.unwrap_or_else(|mistakes| panic!("{text}\n{mistakes}")))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The number of characters, at least three.
    pub cast: usize,
    pub rules: usize,
    pub triggers: usize,
    /// The most roles that a rule adds.
    pub extra_roles: usize,
    /// How deeply a rule's added roles, counts and wildcards may nest. The
    /// plain evaluator's work is about the size of the cast to this power.
    pub loops: usize,
    /// At least 4, which is as far as windows reach when there is one.
    pub horizon: Option<i32>,
    pub variety: Variety,
    pub density: Density,
    /// Whether it has external types and signals.
    pub hosted: bool,
    /// Whether it has expressions, timers, chances, exclusive facts, templates and reactions.
    pub lively: bool,
    /// Whether it has storylines, conditions on them, and an ambition.
    pub storied: bool,
    /// Whether its storylines have stages that come `because` of others.
    pub causal: bool,
}

impl Shape {
    pub(crate) const SMALL: Self = Self {
        cast: 5,
        rules: 30,
        triggers: 5,
        extra_roles: 2,
        loops: 3,
        horizon: None,
        variety: Variety::Full,
        density: Density::Dense,
        hosted: false,
        lively: false,
        storied: false,
        causal: false,
    };

    /// A world so small that no rule's invalidation covers for another's.
    pub(crate) fn tiny(seed: u64) -> Self {
        let mut dice = Dice::new(!seed);
        Self {
            cast: 3 + dice.below(3),
            rules: dice.pick(&[0, 1, 1, 1, 1, 2, 3]),
            triggers: dice.pick(&[0, 0, 1, 1, 2]),
            loops: dice.weighted(&[(1, 2), (2, 5), (3, 1)]),
            horizon: dice.one_in(3).then_some(4),
            variety: Variety::Few,
            density: dice.pick(&[Density::Dense, Density::Sparse]),
            ..Self::SMALL
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Variety {
    /// Each condition tests one public fact, and exchanges are flat. There are
    /// no motives or conversations.
    Simple,
    /// Some of every kind of item.
    Full,
    /// Short rules of any kind over a handful of types. Most other items and
    /// fields are left out.
    Few,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Density {
    Dense,
    /// Most pairs are strangers, and triggers don't introduce them wholesale.
    Sparse,
}

/// Writes the parts of one world.
pub(crate) struct Writer {
    pub dice: Dice,
    palette: Palette,
    shape: Shape,
    /// How many named conditions are written, and so can be called.
    callable: usize,
    /// The same for named quantities.
    reckonable: usize,
    /// The same for storylines.
    askable: usize,
}

impl Writer {
    /// Writes run-time conditions and effects for a generated world.
    pub(crate) fn for_rulebook(rulebook: &Rulebook, seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            palette: Palette::parse(rulebook.name()),
            shape: Shape {
                horizon: Some(4),
                hosted: rulebook.signals().next().is_some(),
                lively: rulebook.templates().next().is_some(),
                storied: !rulebook.storylines().is_empty(),
                ..Shape::SMALL
            },
            callable: conditions::NAMED.len(),
            reckonable: numbers::QUANTITIES.len(),
            askable: rulebook.storylines().len(),
        }
    }

    fn is_simple(&self) -> bool {
        self.shape.variety == Variety::Simple
    }

    /// Whether to write something that worlds of few things mostly lack.
    fn includes(&mut self) -> bool {
        self.shape.variety != Variety::Few || self.dice.one_in(4)
    }

    /// The text once in `odds` times, and otherwise nothing.
    fn sometimes<'a>(&mut self, odds: usize, text: &'a str) -> &'a str {
        if self.dice.one_in(odds) { text } else { "" }
    }
}

/// The few of a wide cast to whom most things happen. They stand on both sides
/// of the ends of 64-bit words, whether items come before or after them.
pub(crate) fn spotlight<T: Copy>(cast: &[T]) -> Vec<T> {
    const PLACES: [usize; 10] = [0, 1, 59, 60, 63, 64, 123, 124, 127, 128];

    if cast.len() <= WIDE {
        return cast.to_vec();
    }
    (0..cast.len())
        .filter(|at| PLACES.contains(at) || at + 2 >= cast.len())
        .map(|at| cast[at])
        .collect()
}

/// Past this many members, asking the plain evaluator about every pair is slow.
pub(crate) const WIDE: usize = 24;
