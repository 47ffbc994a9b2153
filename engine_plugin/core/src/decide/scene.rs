//! Picks one of an act's several scenes.

use std::cmp::Reverse;

use crate::{
    eval::{binding::Binding, view::View},
    rulebook::rule::Variant,
    state::draw::{Dice, Purpose},
};

/// Of those that fit, with fallbacks last: the one seen longest ago or never; then the one that asks
/// most; then a seeded draw. It comes with its own roles filled.
pub(crate) fn choose<'v>(
    view: View,
    variants: &'v [Variant],
    binding: &Binding,
) -> Option<(&'v Variant, Binding)> {
    let merit = |variant: &Variant| {
        (
            !variant.is_fallback,
            Reverse(view.state.scenes.rank(&variant.id)),
            variant.when.atoms.len(),
        )
    };
    let mut fitting: Vec<&Variant> = variants
        .iter()
        .filter(|variant| view.any(&variant.when, binding))
        .collect();
    let best = fitting.iter().map(|variant| merit(variant)).max()?;
    fitting.retain(|variant| merit(variant) == best);

    let dice = Dice::new(view.state, Purpose::Scene);
    let variant = *dice.pick(0, &fitting)?;
    Some((variant, *dice.pick(1, &view.all(&variant.when, binding))?))
}
