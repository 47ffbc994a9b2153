//! A plain matcher over the whole history, as the oracle of the one that keeps up as things happen.
//!
//! It shares no code with the engine: it tries every casting, at every happening.

use std::collections::BTreeSet;

use cif_core::{Cause, Happening, MemberId, Society};

use crate::{
    dice::{Dice, seeds},
    generate::compile,
};

const WORLD: &str = r#"World(format: 1, causes: true),
    Flags(name: "bond", direction: Reciprocal, types: ["friends"]),
    Flags(name: "feeling", direction: Directed, duration: 4, types: ["cross"]),
    Numbers(name: "network", direction: Directed, default: 50, intent: true, types: ["warmth"]),
    Character(id: "p"), Character(id: "q"), Character(id: "r"), Character(id: "s"),
    Backstory(ago: 2, then: ["friends(@p, @q)", "cross(@r, @p)"]),
    Exchange(name: "Snub", intent: "lower warmth", then: ["warmth(r, i) -= 9", "not friends(i, r)"],
        initiator: [(weight: 1), (when: ["cross(i, r)"], weight: 6)]),
    Exchange(name: "Hug", intent: "raise warmth", then: ["warmth(r, i) += 9", "friends(i, r)"],
        initiator: [(weight: 2), (when: ["rose warmth(i, r) within 3"], weight: 4)]),
    Trigger(when: ["fell warmth(x, y)", "chance(60)"], then: ["cross(x, y)"]),
    Trigger(when: ["started cross(x, y)", "friends(x, z)"], then: ["cross(z, y)"]),"#;

const ROLES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy)]
enum Kind {
    Played(&'static str),
    /// A type that went up or down, and whether it is the same both ways.
    Moved(&'static str, bool, bool),
}

const KINDS: [(&str, Kind); 8] = [
    ("played Snub", Kind::Played("Snub")),
    ("played Hug", Kind::Played("Hug")),
    ("started friends", Kind::Moved("friends", true, true)),
    ("stopped friends", Kind::Moved("friends", false, true)),
    ("started cross", Kind::Moved("cross", true, false)),
    ("stopped cross", Kind::Moved("cross", false, false)),
    ("rose warmth", Kind::Moved("warmth", true, false)),
    ("fell warmth", Kind::Moved("warmth", false, false)),
];

/// A kind of happening between two roles, by their positions.
#[derive(Clone, Copy)]
struct Event(usize, [usize; 2]);

struct Stage {
    on: [Event; 2],
    /// Whether `a` and `b` must be friends afterwards, or must not.
    friends: Option<bool>,
    because: Option<usize>,
    /// So many steps, since a stage.
    within: Option<(i32, usize)>,
    unless: Option<Event>,
}

/// Who fills the roles, and the id of each stage's happening.
type Found = (Vec<MemberId>, Vec<i64>);

#[test]
fn the_matches_are_those_that_a_search_of_the_whole_history_finds() {
    let mut complete = 0;
    for seed in seeds(150) {
        let mut dice = Dice::new(seed);
        let stages = draw_stages(&mut dice);
        let text = format!(
            "[{WORLD} Storyline(id: \"tale\", stages: [{}])]",
            write(&stages)
        );
        let mut society = Society::new(compile(&text), seed);
        for _ in 0..40 {
            society
                .take_turn_quietly(&society.draw_move().unwrap().unwrap())
                .unwrap();
        }

        let found = society.storylines().map(|found| {
            let members = found.roles.iter().map(|&(_, member)| member);
            (
                members.collect(),
                found.happenings.iter().map(|it| it.id).collect(),
            )
        });
        let found: BTreeSet<Found> = found.collect();
        assert_eq!(found, Oracle::new(&society, &stages).matches(), "{text}");
        complete += found
            .iter()
            .filter(|(_, ids)| ids.len() == stages.len())
            .count();
    }
    assert!(complete > 300, "only {complete} were complete");
}

/// The first names `a` and `b`, in that order. A later one may bring in `c`.
fn draw_stages(dice: &mut Dice) -> Vec<Stage> {
    let mut stages = Vec::new();
    for at in 0..1 + dice.below(4) {
        let event = |dice: &mut Dice, pair| Event(dice.below(KINDS.len()), pair);
        let is_later = at > 0;
        let unless = (is_later && dice.one_in(3)).then(|| event(dice, [1, 0]));
        let pair = dice.pick(&[[0, 1], [1, 0], [2, 0], [1, 2]][..if is_later { 4 } else { 1 }]);
        stages.push(Stage {
            on: [event(dice, pair), event(dice, pair)],
            friends: dice.pick(&[None, None, Some(true), Some(false)]),
            because: (is_later && dice.one_in(3)).then(|| dice.below(at)),
            within: (is_later && dice.one_in(2)).then(|| (dice.below(12) as i32, dice.below(at))),
            unless,
        });
    }
    stages
}

fn write(stages: &[Stage]) -> String {
    let event = |Event(kind, [first, second])| {
        format!("{}({}, {})", KINDS[kind].0, ROLES[first], ROLES[second])
    };
    let mut text = String::new();
    for (at, stage) in stages.iter().enumerate() {
        let fields = [
            Some(format!("id: \"s{at}\", on: {:?}", stage.on.map(event))),
            stage
                .friends
                .map(|are| format!("when: [\"{}friends(a, b)\"]", if are { "" } else { "not " })),
            stage.because.map(|cause| format!("because: \"s{cause}\"")),
            stage
                .within
                .map(|(steps, since)| format!("within: {steps}, since: \"s{since}\"")),
            stage
                .unless
                .map(|unless| format!("unless: {:?}", event(unless))),
        ];
        text += &format!(
            "\n({}),",
            Vec::from_iter(fields.into_iter().flatten()).join(", ")
        );
    }
    text
}

struct Oracle<'a> {
    society: &'a Society,
    history: Vec<&'a Happening>,
    stages: &'a [Stage],
}

impl<'a> Oracle<'a> {
    fn new(society: &'a Society, stages: &'a [Stage]) -> Self {
        Self {
            society,
            history: society.history().map(|it| &**it).collect(),
            stages,
        }
    }

    fn matches(&self) -> BTreeSet<Found> {
        let mut all = Vec::new();
        for at in 0..self.history.len() {
            for pair in self
                .with_one_more(&[])
                .iter()
                .flat_map(|one| self.with_one_more(one))
            {
                if self.is_stage(0, at, &pair, &[]) {
                    all.extend(self.follow(at, pair));
                }
            }
        }

        // Of those with one ending and the same members, keep the last to begin.
        all.sort_by_key(|(_, ids)| -ids[0]);
        let mut endings = BTreeSet::new();
        all.retain(|(members, ids)| {
            ids.len() < self.stages.len()
                || endings.insert((BTreeSet::from_iter(members.clone()), ids.last().copied()))
        });
        all.into_iter().collect()
    }

    /// What has become of the match that began at a position in history, unless it has broken off.
    fn follow(&self, start: usize, mut members: Vec<MemberId>) -> Option<Found> {
        let mut so_far = vec![self.history[start]];
        let is_late = |so_far: &[&Happening], step: i32| {
            let within = self.stages.get(so_far.len()).and_then(|stage| stage.within);
            within.is_some_and(|(steps, since)| step > so_far[since].step + steps)
        };
        for (at, &happening) in self.history.iter().enumerate().skip(start + 1) {
            let Some(stage) = self.stages.get(so_far.len()) else {
                break;
            };
            if is_late(&so_far, happening.step) {
                return None;
            }
            let castings = match stage.on[0].1.contains(&members.len()) {
                true => self.with_one_more(&members),
                false => vec![members.clone()],
            };
            if let Some(casting) = castings
                .into_iter()
                .find(|it| self.is_stage(so_far.len(), at, it, &so_far))
            {
                members = casting;
                so_far.push(happening);
            } else if stage
                .unless
                .is_some_and(|unless| fits(happening, unless, &members))
            {
                return None;
            }
        }
        (!is_late(&so_far, self.society.step()))
            .then(|| (members, so_far.iter().map(|it| it.id).collect()))
    }

    fn with_one_more(&self, members: &[MemberId]) -> Vec<Vec<MemberId>> {
        let others = self
            .society
            .on_stage()
            .filter(|other| !members.contains(other));
        others.map(|other| [members, &[other]].concat()).collect()
    }

    fn is_stage(
        &self,
        stage: usize,
        at: usize,
        members: &[MemberId],
        so_far: &[&Happening],
    ) -> bool {
        let stage = &self.stages[stage];
        let happening = self.history[at];
        stage
            .on
            .iter()
            .any(|&event| fits(happening, event, members))
            && stage
                .friends
                .is_none_or(|are| are == self.are_friends_after(at, members))
            && stage
                .because
                .is_none_or(|cause| self.leads_to(so_far[cause].id, happening, 3))
    }

    fn are_friends_after(&self, at: usize, members: &[MemberId]) -> bool {
        let last_word = |happening: &&Happening| {
            let [started, stopped] =
                [2, 3].map(|kind| fits(happening, Event(kind, [0, 1]), members));
            (started || stopped).then_some(started)
        };
        self.history[..=at]
            .iter()
            .rev()
            .find_map(last_word)
            .unwrap_or(false)
    }

    /// The way may pass through a trigger, but not through the reasons of another exchange.
    fn leads_to(&self, cause: i64, effect: &Happening, links: usize) -> bool {
        let is_way = |id: i64| {
            let between = self.society.happening(id).unwrap();
            matches!(between.cause, Cause::Trigger(_)) && self.leads_to(cause, between, links - 1)
        };
        links > 0
            && effect
                .links
                .iter()
                .any(|link| link.happening == cause || is_way(link.happening))
    }
}

fn fits(happening: &Happening, Event(kind, roles): Event, members: &[MemberId]) -> bool {
    let [first, second] = roles.map(|role| Some(members[role]));
    match (KINDS[kind].1, &happening.cause) {
        (Kind::Played(name), Cause::Exchange { exchange, .. }) => {
            *exchange == name && [happening.role("i"), happening.role("r")] == [first, second]
        }
        (Kind::Played(_), _) => false,
        (Kind::Moved(key, up, is_mutual), _) => happening.changes.iter().any(|change| {
            let about = [Some(change.first), change.second];
            change.key == key
                && (change.to > change.from) == up
                && (about == [first, second] || is_mutual && about == [second, first])
        }),
    }
}
