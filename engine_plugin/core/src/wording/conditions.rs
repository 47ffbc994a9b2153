//! Puts conditions into words in any language.
//!
//! It only sets whole clauses side by side, and calls those who are not known "X" and "Y". That is stiffer
//! than the [built-in English](super::english::conditions), but a translator needs no rules for it.

mod probes;
mod quantities;

use super::{
    english::{
        conditions::{Actual, worth_saying},
        messages::{self, Message},
    },
    narrator::{Narrator, Who},
};
use crate::{
    eval::binding::Binding,
    rulebook::{
        locale::TextKind,
        logic::{Argument, Atom, Probe, Query, Role, Sort, Standing},
        rule::Influence,
        storyline::StorylineProbe,
    },
};

const LETTERS: &str = "XYZWVUTSRQPONMLKJIHGFEDCBA";

/// Words for the conditions of one story.
#[derive(Clone)]
pub(super) struct Conditions<'a> {
    narrator: Narrator<'a>,
    binding: Binding,
    /// The roles that nobody fills. A later entry hides an earlier one.
    unknowns: Vec<(Role, Who)>,
}

impl<'a> Conditions<'a> {
    pub(super) fn new(narrator: Narrator<'a>, binding: &Binding) -> Self {
        Self {
            narrator,
            binding: *binding,
            unknowns: Vec::new(),
        }
    }

    /// A rule as a sentence. One with no conditions is told by what it scales with.
    pub(super) fn rule(&self, rule: &Influence) -> String {
        self.narrator.capitalised(&match &rule.per {
            Some(per) if rule.when.atoms.is_empty() => self.quantity(&per.quantity),
            _ => self.all(&worth_saying(&rule.when.atoms)),
        })
    }

    /// Says why a query has no binding, when it would have one but for its last condition.
    pub(super) fn failure(&self, query: &Query, actual: Actual) -> String {
        let Some(last) = query.atoms.last() else {
            return self.narrator.say(&messages::NOBODY_FITS, &[]);
        };
        let open = query.free_roles();
        if last.roles() & open != 0 {
            let mut atoms = worth_saying(&query.atoms);
            atoms.retain(|atom| atom.roles() & open != 0);
            return self.exists(&query.free, &atoms, false);
        }

        match (actual, last) {
            ([Some(value), _], _) => {
                let clause = self.atom(last, false);
                self.narrator.say(
                    &messages::PRESENT_VALUE,
                    &[("clause", (&clause).into()), ("n", value.into())],
                )
            }
            (_, Atom::Compare { left, .. }) => self.narrator.say(
                &messages::NO_VALUE,
                &[("number", (&self.quantity(left)).into())],
            ),
            _ => self.atom(last, false),
        }
    }

    fn all(&self, atoms: &[&Atom]) -> String {
        if atoms.is_empty() {
            return self.narrator.say(&messages::ALWAYS, &[]);
        }
        self.narrator
            .listed(atoms.iter().map(|atom| self.atom(atom, true)))
    }

    /// Says that a condition holds, or that it does not.
    fn atom(&self, atom: &Atom, is_so: bool) -> String {
        let narrator = self.narrator;
        let (clause, holds) = match atom {
            Atom::Test { probe, holds } => return self.probe(probe, *holds == is_so),
            Atom::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let comparison = if is_so {
                    *comparison
                } else {
                    comparison.negated()
                };
                return self.compared(&self.quantity(left), comparison, right.as_ref(), *constant);
            }
            Atom::Exists { query, holds } => return self.query(query, *holds == is_so),
            Atom::Believed {
                speaker: Some(speaker),
                query,
            } if !is_so => {
                return self.about(
                    &messages::AS_FAR_AS_KNOWN,
                    [*speaker; 2],
                    &self.query(query, false),
                );
            }
            Atom::Believed { query, .. } => return self.query(query, is_so),
            Atom::Is { args, same } => {
                return self.about(
                    if *same == is_so {
                        &messages::IS
                    } else {
                        &messages::IS_NOT
                    },
                    *args,
                    "",
                );
            }
            Atom::Stands {
                who,
                standing: Standing::OnStage,
                holds,
            } if *holds != is_so => {
                return self.about(&messages::OFF_STAGE, [*who; 2], "");
            }

            Atom::Stands {
                who,
                standing,
                holds,
            } => (
                self.about(standing_message(*standing), [*who; 2], ""),
                *holds,
            ),
            Atom::Named {
                condition,
                args,
                holds,
            } => (self.named(*condition, args), *holds),
            Atom::Ordered(groups) => {
                let together = |group: &Vec<Probe>| {
                    narrator.listed(group.iter().map(|it| self.probe(it, true)))
                };
                (
                    narrator.joined(
                        &messages::IN_TURN,
                        &Vec::from_iter(groups.iter().map(together)),
                    ),
                    true,
                )
            }
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                let message = if source.is_some() {
                    &messages::HAS_HEARD
                } else {
                    &messages::KNOWS
                };
                (
                    self.about(
                        message,
                        [*knower, source.unwrap_or(*knower)],
                        &self.probe(probe, true),
                    ),
                    *holds,
                )
            }
            Atom::Storyline {
                probe,
                knower: None,
                holds,
            } => (self.storyline(probe), *holds),
            Atom::Storyline {
                probe,
                knower: Some(knower),
                holds,
            } => (
                self.about(&messages::KNOWS, [*knower; 2], &self.storyline(probe)),
                *holds,
            ),
            Atom::Intends { intent, holds } => {
                let intent = narrator.book.intents()[intent.0].to_string();
                (
                    narrator.say(&messages::INTENDS, &[("intent", (&intent).into())]),
                    *holds,
                )
            }
            Atom::Chance { percent, holds, .. } => (
                narrator.say(
                    &messages::CHANCE,
                    &[("percent", (&self.quantity(percent)).into())],
                ),
                *holds,
            ),
        };
        if holds == is_so {
            clause
        } else {
            narrator.wrap(&messages::NOT_TRUE, &clause)
        }
    }

    fn query(&self, query: &Query, holds: bool) -> String {
        self.exists(&query.free, &worth_saying(&query.atoms), holds)
    }

    /// Says that somebody can fill some roles, or that nobody can.
    fn exists(&self, roles: &[(Role, Sort)], atoms: &[&Atom], holds: bool) -> String {
        let clause = match (roles, atoms) {
            ([], [only]) => return self.atom(only, holds),
            ([], _) | ([_], [_]) => self.among_anyone(roles).all(atoms),
            _ => {
                let (lettered, letters) = self.lettered(roles);
                let message = if holds {
                    &messages::FOR_SOME
                } else {
                    &messages::FOR_NONE
                };
                return self.narrator.say(
                    message,
                    &[
                        ("letters", (&letters).into()),
                        ("clause", (&lettered.all(atoms)).into()),
                    ],
                );
            }
        };
        if holds {
            clause
        } else {
            self.narrator.wrap(&messages::NOT_TRUE, &clause)
        }
    }

    fn storyline(&self, probe: &StorylineProbe) -> String {
        let storyline = &self.narrator.book.storylines[probe.reach.storyline];
        let stage = storyline.stages[probe.reach.stage].id.replace('_', " ");
        let members = self.names(&probe.args);
        let values = [
            (
                "storyline",
                self.narrator.plain(TextKind::Text, &storyline.title).into(),
            ),
            ("stage", self.narrator.plain(TextKind::Text, &stage).into()),
            ("members", (&members).into()),
        ];
        let is_whole = probe.reach.stage + 1 == storyline.stages.len();
        let clause = self.narrator.say(
            if is_whole {
                &messages::PLAYED_OUT
            } else {
                &messages::REACHED
            },
            &values,
        );
        self.during(clause, probe.reach.window, true)
    }

    /// A named condition or quantity: in its own words, or else by its id.
    fn named(&self, definition: usize, args: &[Argument]) -> String {
        let named = &self.narrator.book.definitions[definition];
        if let Some(says) = &named.says {
            let roles = named.roles.iter().zip(args);
            let values = Vec::from_iter(
                roles.map(|((role, _), &arg)| (role.as_str(), self.who(arg).into())),
            );
            return self.narrator.word(TextKind::Says, says, &values);
        }

        let id = named.id.replace('_', " ");
        let title = self.narrator.plain(TextKind::Text, &id);
        let (message, tag) = match (&named.value, args) {
            (Some(_), []) => return title.to_owned(),
            (Some(_), _) => (&messages::NUMBER_OF, "quantity"),
            (None, []) => (&messages::HOLDS, "condition"),
            (None, _) => (&messages::HOLDS_OF, "condition"),
        };
        self.narrator.say(
            message,
            &[(tag, title.into()), ("members", (&self.names(args)).into())],
        )
    }

    /// A message about one or two members, and perhaps a clause.
    fn about(&self, message: &Message, args: [Argument; 2], clause: &str) -> String {
        let [first, second] = args.map(|arg| self.who(arg).into());
        self.narrator.say(
            message,
            &[("a", first), ("b", second), ("clause", clause.into())],
        )
    }

    fn names(&self, args: &[Argument]) -> String {
        self.narrator.listed(
            args.iter()
                .map(|&arg| self.narrator.referent(self.who(arg)).name.into_owned()),
        )
    }

    fn who(&self, arg: Argument) -> Who {
        let Narrator { book, cast, .. } = self.narrator;
        match arg {
            Argument::Member(member) => cast.once_called(&book.cast[usize::from(member)].id).into(),
            Argument::Role(role) => match self.unknowns.iter().rfind(|(known, _)| *known == role) {
                Some(&(_, who)) => who,
                None => cast.id(self.binding.get(role)).into(),
            },
        }
    }

    /// Calls some roles "someone" or "something".
    fn among_anyone(&self, roles: &[(Role, Sort)]) -> Self {
        let mut conditions = self.clone();
        conditions
            .unknowns
            .extend(roles.iter().map(|&(role, sort)| match sort {
                Sort::Person => (role, Who::Someone),
                Sort::Item => (role, Who::Something),
            }));
        conditions
    }

    /// Calls some roles by letters, and lists those.
    fn lettered(&self, roles: &[(Role, Sort)]) -> (Self, String) {
        let used = self
            .unknowns
            .iter()
            .filter(|(_, who)| matches!(who, Who::Letter(_)))
            .count();
        let letters = LETTERS.chars().cycle().skip(used).take(roles.len());

        let mut conditions = self.clone();
        conditions.unknowns.extend(
            roles
                .iter()
                .map(|&(role, _)| role)
                .zip(letters.clone().map(Who::Letter)),
        );
        (conditions, self.narrator.listed(letters.map(String::from)))
    }
}

fn standing_message(standing: Standing) -> &'static Message {
    match standing {
        Standing::OnStage => &messages::ON_STAGE,
        Standing::Character => &messages::IS_CHARACTER,
        Standing::Thing => &messages::IS_THING,
        Standing::Player => &messages::IS_PLAYER,
        Standing::Talking => &messages::TALKING,
    }
}
