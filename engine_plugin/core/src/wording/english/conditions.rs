//! Puts conditions into words, from each type's own wording.

mod counts;
mod failure;
mod noun;
mod probes;
mod quantities;

pub(crate) use self::failure::Actual;
use self::noun::Noun;
use super::{
    clause::{Aspect, Sentence},
    facts::FlagWords,
    ids, indefinite, listed,
};
use crate::{
    eval::binding::Binding,
    name::Name,
    rulebook::{
        Book,
        logic::{Args, Argument, Atom, Probe, Quantity, Query, Role, Standing, roles_of},
        profile::{MemberKind, Profile},
        rule::Influence,
        schema::Direction,
        storyline::{Reach, StorylineProbe},
        text::capitalised,
    },
    state::cast::Cast,
    syntax::operators::Window,
};

/// Words for the conditions of one world.
#[derive(Clone)]
pub(crate) struct English<'a> {
    book: &'a Book,
    /// The words for each role. A later entry hides an earlier one.
    nouns: Vec<(Role, Noun)>,
}

impl<'a> English<'a> {
    /// Calls each role by the name of whoever fills it, or by its own while nobody does.
    pub(crate) fn new(book: &'a Book, cast: &Cast, roles: &[Name], binding: &Binding) -> Self {
        let noun = |(role, name): (Role, &Name)| {
            let member = cast.id(binding.get(role));
            match member.and_then(|member| cast.profile(member)) {
                Some(profile) => (role, named(profile)),
                None => (role, Noun::name(name, false)),
            }
        };
        Self {
            book,
            nouns: (0..).zip(roles).map(noun).collect(),
        }
    }

    /// Calls each role by its own name, in brackets.
    pub(crate) fn in_general(book: &'a Book, roles: &[Name]) -> Self {
        let nouns = roles
            .iter()
            .map(|role| Noun::name(&format!("[{role}]"), false));
        Self {
            book,
            nouns: (0..).zip(nouns).collect(),
        }
    }

    /// A query as a sentence without its full stop.
    pub(crate) fn query(&self, query: &Query) -> String {
        capitalised(&self.all(&worth_saying(&query.atoms)))
    }

    /// A rule with no conditions is told by what it scales with.
    pub(in crate::wording) fn rule(&self, rule: &Influence) -> String {
        match &rule.per {
            Some(per) if rule.when.atoms.is_empty() => capitalised(&self.quantity(&per.quantity)),
            _ => self.query(&rule.when),
        }
    }

    fn all(&self, atoms: &[&Atom]) -> String {
        if atoms.is_empty() {
            return "always".to_owned();
        }
        listed(atoms.iter().map(|atom| self.atom(atom, true)))
    }

    /// Says that a condition holds, or that it does not.
    fn atom(&self, atom: &Atom, is_so: bool) -> String {
        match atom {
            Atom::Test { probe, holds } => self.probe(probe, *holds == is_so),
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
                self.comparison(left, comparison, right.as_ref(), *constant)
            }
            Atom::Exists { query, holds } => self.exists(query, *holds == is_so),
            Atom::Believed { speaker, query } => match (speaker, is_so) {
                (Some(speaker), false) => {
                    let unknown = self.fill("as far as {a} {a:knows/know}", [*speaker; 2]);
                    format!("{unknown}, {}", self.exists(query, false))
                }
                _ => self.exists(query, is_so),
            },
            Atom::Is { args, same } if *same == is_so => self.fill("{a} {a:is/are} {b}", *args),
            Atom::Is { args, .. } => self.fill("{a} {a:is/are} not {b}", *args),
            Atom::Named {
                condition,
                args,
                holds,
            } => self.named(*condition, args, *holds == is_so),
            Atom::Ordered(groups) => self.ordered(groups, is_so),
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                let knows = match (source, *holds == is_so) {
                    (None, true) => "{a} {a:knows/know}",
                    (None, false) => "{a} {a:does/do} not know",
                    (Some(_), true) => "{a} {a:has/have} heard from {b}",
                    (Some(_), false) => "{a} {a:has/have} not heard from {b}",
                };
                let knows = self.fill(knows, [*knower, source.unwrap_or(*knower)]);
                format!("{knows} that {}", self.probe(probe, true))
            }
            Atom::Storyline {
                probe,
                knower: None,
                holds,
            } => self.storyline(probe, *holds == is_so),
            Atom::Storyline {
                probe,
                knower: Some(knower),
                holds,
            } => {
                let knows = if *holds == is_so {
                    "{a} {a:knows/know}"
                } else {
                    "{a} {a:does/do} not know"
                };
                format!(
                    "{} that {}",
                    self.fill(knows, [*knower; 2]),
                    self.storyline(probe, true)
                )
            }
            Atom::Intends { intent, holds } => {
                let is = if *holds == is_so { "is" } else { "is not" };
                format!("the intent {is} to {}", self.book.intents()[intent.0])
            }
            Atom::Stands {
                who,
                standing,
                holds,
            } => {
                let not = if *holds == is_so { "" } else { "not " };
                let what = match standing {
                    Standing::OnStage => "on stage",
                    Standing::Character => "a character",
                    Standing::Thing => "a thing",
                    Standing::Player => "the player's",
                    Standing::Talking => "in a conversation",
                };
                self.fill(&format!("{{a}} {{a:is/are}} {not}{what}"), [*who; 2])
            }
            Atom::Chance { percent, holds, .. } => {
                let comes = if *holds == is_so {
                    "comes up"
                } else {
                    "does not come up"
                };
                match percent {
                    Quantity::Constant(percent) => format!("a chance of {percent} in 100 {comes}"),
                    _ => format!(
                        "a chance in 100, as high as {}, {comes}",
                        self.quantity(percent)
                    ),
                }
            }
        }
    }

    /// "“Revenge” has played out for Ann and Bob".
    fn storyline(&self, probe: &StorylineProbe, holds: bool) -> String {
        let Reach {
            storyline,
            stage,
            window,
        } = probe.reach;
        let storyline = &self.book.storylines[storyline];
        let has = if holds { "has" } else { "has not" };
        let got = match &storyline.stages[stage..] {
            [_] => "played out".to_owned(),
            rest => format!("reached “{}”", rest[0].id.replace('_', " ")),
        };
        let members = listed(probe.args.iter().map(|&term| self.noun(term).object));
        let when = match window {
            Window::EVER => String::new(),
            Window::NOW => " this step".to_owned(),
            window => probes::during(window),
        };
        format!("“{}” {has} {got} for {members}{when}", storyline.title)
    }

    fn ordered(&self, groups: &[Vec<Probe>], is_so: bool) -> String {
        let together = |group: &Vec<Probe>| listed(group.iter().map(|it| self.in_turn(it)));
        let steps: Vec<String> = groups.iter().map(together).collect();
        let steps = steps.join(", then ");
        if is_so {
            steps
        } else {
            format!("it never happened that {steps}")
        }
    }

    fn named(&self, condition: usize, args: &[Argument], holds: bool) -> String {
        let condition = &self.book.definitions[condition];
        let aspect = if holds { Aspect::Is } else { Aspect::IsNot };
        let nouns = args.iter().map(|&term| self.noun(term));
        if let Some(says) = &condition.says {
            let roles = condition.roles.iter().map(|(role, _)| role.as_str());
            let wording = Sentence::new(says.as_str()).said(aspect);
            return noun::fill(self.book, &wording, &Vec::from_iter(roles.zip(nouns)));
        }

        let (direction, args) = match *args {
            [only] => (Direction::Undirected, [only; 2]),
            [first, second] => (Direction::Directed, [first, second]),
            _ => {
                let holds = if holds { "is true" } else { "is not true" };
                let id = condition.id.replace('_', " ");
                return match listed(nouns.map(|noun| noun.object)).as_str() {
                    "" => format!("“{id}” {holds}"),
                    names => format!("“{id}” {holds} of {names}"),
                };
            }
        };
        let words = FlagWords::new(Sentence::new(ids::flag(&condition.id, direction, false)));
        self.fill(&words.said(aspect), args)
    }

    /// Fills a wording about `{a}` and `{b}`.
    fn fill(&self, wording: &str, [first, second]: Args) -> String {
        let nouns = [("a", self.noun(first)), ("b", self.noun(second))];
        noun::fill(self.book, wording, &nouns)
    }

    fn noun(&self, term: Argument) -> Noun {
        match term {
            Argument::Member(member) => named(&self.book.cast[usize::from(member)]),
            Argument::Role(role) => match self.nouns.iter().rfind(|(known, _)| *known == role) {
                Some((_, noun)) => noun.clone(),
                None => Noun::unnamed("someone", false),
            },
        }
    }

    /// The same, with other words for one role.
    fn calling(&self, role: Role, noun: Noun) -> Self {
        let mut english = self.clone();
        english.nouns.push((role, noun));
        english
    }
}

fn named(profile: &Profile) -> Noun {
    let [_, _, their, _, themself] = profile.pronouns.words();
    Noun {
        own: Some([their, themself].map(str::to_owned)),
        is_plural: profile.plural,
        indefinite: Some(indefinite(profile, &profile.name)),
        ..Noun::name(&profile.name, profile.kind != MemberKind::Character)
    }
}

/// It goes without saying that a role which shares a fact with a named member is someone else, and that
/// one of whom anything else is said is a character.
pub(in crate::wording) fn worth_saying(atoms: &[Atom]) -> Vec<&Atom> {
    let goes_without_saying = |atom: &Atom| match atom {
        Atom::Is { args, same: false } if roles_of(args) != 0 && !atom.members().is_empty() => {
            let mut others = atoms.iter().filter(|it| !matches!(it, Atom::Is { .. }));
            others.any(|it| {
                it.roles() & atom.roles() != 0 && it.members().contains(&atom.members()[0])
            })
        }
        Atom::Stands {
            standing: Standing::Character,
            holds: true,
            ..
        } => {
            let mut others = atoms
                .iter()
                .filter(|it| !matches!(it, Atom::Is { .. } | Atom::Stands { .. }));
            others.any(|it| it.roles() & atom.roles() != 0)
        }
        _ => false,
    };
    atoms.iter().filter(|it| !goes_without_saying(it)).collect()
}
