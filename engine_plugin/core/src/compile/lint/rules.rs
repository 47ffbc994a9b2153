//! Finds influence rules that can't weigh what they were meant to.

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        logic::{Atom, Quantity, Roles},
        rule::Influence,
    },
    syntax::operators::Fold,
};

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    for rule in book.influences() {
        found.extend(unconnected_roles(rule));
        found.extend(vanishing_scale(book, rule));
    }
}

/// Roles that no chain of conditions leads to from a given one count the same
/// whoever decides. A name that starts with `_` says that this is meant.
fn unconnected_roles(rule: &Influence) -> Option<Problem> {
    let open = rule.when.free_roles();
    let mut links: Vec<Roles> = rule.when.atoms.iter().map(Atom::roles).collect();
    links.extend(rule.per.as_ref().map(|per| per.quantity.roles()));

    // A rule about the pair may also ask about a named member's circle.
    let mut connected = !open;
    if links.iter().any(|link| link & !open != 0) {
        let atoms = rule.when.atoms.iter();
        let with_members = atoms.filter(|atom| !atom.members().is_empty());
        connected = with_members.fold(connected, |all, atom| all | atom.roles());
    }
    while let Some(link) = links
        .iter()
        .find(|&link| link & connected != 0 && link & !connected != 0)
    {
        connected |= link;
    }

    let loose = rule
        .when
        .free
        .iter()
        .filter(|(role, _)| connected & 1 << role == 0);
    let mut names = loose.map(|&(role, _)| &rule.roles[usize::from(role)]);
    let name = names.find(|name| !name.starts_with('_'))?;

    let given = &rule.roles[..(open.trailing_zeros() as usize).min(2)];
    let given = Vec::from_iter(given.iter().map(Name::as_str)).join("` or `");
    let message = format!(
        "nothing connects `{name}` to `{given}`, so it counts the same whoever is deciding"
    );
    let help = format!("did you mean `{given}`? If not, call it `_{name}`");
    Some(Problem::warning(rule.span, message).help(help))
}

/// A `per` whose divisor is too large for its number's range.
fn vanishing_scale(book: &Book, rule: &Influence) -> Option<Problem> {
    let per = rule.per.as_ref()?;
    let read = match &per.quantity {
        Quantity::Folded(Fold::Average, _, each) => each,
        other => other,
    };
    let Quantity::Number(of, _) = *read else {
        return None;
    };
    let kind = &book.schema[of];
    let is_zero = |value: i32| (value + per.shift) / per.divisor == 0;
    (is_zero(kind.min) && is_zero(kind.max)).then(|| {
        let message = format!(
            "this rule never counts: `{}` runs from {} to {}, so its `per` rounds to 0",
            kind.id, kind.min, kind.max
        );
        Problem::warning(rule.span, message)
    })
}
