//! Tells a match of a storyline as prose, and says why one has not come about.

use super::{
    conditions::English,
    english::listed,
    retell,
    writer::{Parties, Writer, clause, narrate},
};
use crate::{
    eval::binding::Binding,
    ids::Step,
    rulebook::{
        cause::Basis,
        storyline::{Reach, Stage, Storyline},
        text::capitalised,
    },
    state::{
        State,
        history::Happening,
        link::Link,
        storylines::{Setback, StorylineMatch},
    },
};

/// One happening of a tale.
struct Passage<'a> {
    happening: &'a Happening,
    /// Unless it only leads from one stage to another.
    stage: Option<&'a Stage>,
    /// The link by which it came of what was told before.
    link: Option<&'a Link>,
}

/// A match as a paragraph: each stage, and the happenings by which one led to another.
pub(crate) fn tell(state: &State, storyline: &Storyline, found: &StorylineMatch) -> String {
    let mut sentences = Vec::new();
    let mut before = None;
    for passage in passages(state, storyline, found) {
        let Passage {
            happening, stage, ..
        } = passage;
        let reason = passage.reason(state);
        let mut text = passage.lead_in(before.replace(happening), reason.is_some());
        if let Some(says) = stage.and_then(|stage| stage.says.as_ref()) {
            text += &format!("{}: ", clause(&state.cast, says, &found.roles));
        }
        sentences.push(capitalised(&(text + &retell::in_passing(state, happening))));
        sentences.extend(reason);
    }
    if let Some(whole) = storyline.retold.as_ref().filter(|_| found.is_complete) {
        sentences.push(format!(
            "In short, {}",
            clause(&state.cast, whole, &found.roles)
        ));
    }
    let ended = sentences.into_iter().map(|text| {
        if text.ends_with(['.', '!', '?']) {
            text
        } else {
            text + "."
        }
    });
    ended.collect::<Vec<_>>().join(" ")
}

/// A match in a few words, for a line of dialogue: the whole of it, or the happening of an earlier stage.
pub(super) fn recall(
    state: &State,
    reach: Reach,
    found: &StorylineMatch,
    parties: Parties,
) -> String {
    let storyline = &state.book.storylines[reach.storyline];
    let stage = &storyline.stages[reach.stage];
    let happening = &found.happenings[reach.stage];
    let whole = storyline
        .retold
        .as_ref()
        .filter(|_| reach.stage + 1 == storyline.stages.len());
    let own = happening
        .retold
        .as_ref()
        .map(|retold| (retold, &happening.roles));
    let Some((wording, roles)) = whole
        .map(|whole| (whole, &found.roles))
        .or(own)
        .or(stage.says.as_ref().map(|says| (says, &found.roles)))
    else {
        return retell::happening(state, happening);
    };
    let mut writer = Writer::fragment(&state.cast);
    writer.push_wording(wording, roles, parties);
    writer.text.as_str().to_owned()
}

fn passages<'a>(
    state: &'a State,
    storyline: &'a Storyline,
    found: &'a StorylineMatch,
) -> Vec<Passage<'a>> {
    let mut all = Vec::new();
    let mut between = Vec::new();
    for (stage, happening) in storyline.stages.iter().zip(&found.happenings) {
        let cause = stage
            .because
            .and_then(|earlier| found.happenings.get(earlier));
        let chain = cause
            .and_then(|cause| state.chain(happening, cause.id, &stage.through))
            .unwrap_or_default();
        all.push(Passage {
            happening,
            stage: Some(stage),
            link: chain.first().copied(),
        });
        for links in chain.windows(2) {
            let happening = state.history.get(links[0].happening);
            between.extend(happening.map(|happening| Passage {
                happening,
                stage: None,
                link: Some(links[1]),
            }));
        }
    }
    all.append(&mut between);
    all.sort_by_key(|passage| passage.happening.id);
    all.dedup_by_key(|passage| passage.happening.id);
    all
}

impl Passage<'_> {
    /// The words that place it after the one `before`. They say if it came of that, unless a reason will.
    fn lead_in(&self, before: Option<&Happening>, has_reason: bool) -> String {
        let Some(before) = before else {
            return if self.happening.id < 0 {
                "Before the story began, "
            } else {
                ""
            }
            .to_owned();
        };
        let came_of_it = !has_reason && self.link.is_some_and(|link| link.happening == before.id);
        let when = match self.happening.step - before.step {
            0 if came_of_it => return "So ".to_owned(),
            0 => return "Then ".to_owned(),
            _ if before.id < 0 && self.happening.id >= 0 => "Later".to_owned(),
            1 => "A step later".to_owned(),
            steps => format!("{steps} steps later"),
        };
        format!(
            "{when}, {}",
            if came_of_it { "because of that, " } else { "" }
        )
    }

    /// Why whoever decided it did so, if the link or an ambition says.
    fn reason(&self, state: &State) -> Option<String> {
        // A rule that only scales with a number has a label for its `why`, which would explain nothing here.
        let says_something = |link: &&Link| {
            let rule = link
                .rule
                .as_ref()
                .and_then(|cited| cited.influence(&state.book));
            rule.is_some_and(|rule| rule.per.is_none() || !rule.when.atoms.is_empty())
        };
        let Some(link) = self.link.filter(says_something) else {
            let ambition = self.stage.and(retell::ambition(state, self.happening))?;
            return Some(format!("It was part of a plan: “{ambition}”"));
        };
        let reason = retell::reason(state, link)?;
        let decider = match link.basis {
            Basis::Response => self.happening.players().map(|[_, responder]| responder),
            _ => self.happening.doers(&state.book).first().copied(),
        };
        Some(match decider {
            Some(decider) => format!(
                "{}: “{reason}”",
                narrate(&state.cast, "{x's} reason", &[("x".into(), decider)])
            ),
            None => format!("The reason: “{reason}”"),
        })
    }
}

/// How far a storyline has got, short of its end.
pub(crate) struct Standstill<'a> {
    pub storyline: &'a Storyline,
    /// The match that got furthest, if any began.
    pub found: Option<&'a StorylineMatch>,
    /// Why that one broke off, if it did.
    pub setback: Option<Setback>,
    pub last_chance: Option<Step>,
    /// What came nearest to being its next stage, and who would have filled the roles.
    pub miss: Option<(&'a Happening, Binding, Miss)>,
}

/// Why a happening of the right kind was not a stage.
#[derive(Clone, Copy)]
pub(crate) enum Miss {
    /// It is of a first stage, and may well have begun a match that is gone.
    LedNowhere,
    Late,
    Uncaused,
    Unmet,
}

impl Standstill<'_> {
    /// A few sentences.
    pub(crate) fn words(&self, state: &State) -> String {
        let reached = self.found.map_or(0, |found| found.happenings.len());
        let next = &self.storyline.stages[reached];
        let awaited = match &next.on[..] {
            [first, _, _, ..] => {
                format!("`{}` or one of {} others", first.source, next.on.len() - 1)
            }
            few => Vec::from_iter(few.iter().map(|pattern| format!("`{}`", pattern.source)))
                .join(" or "),
        };
        let mut text = match self.found {
            None => format!(
                "It has no match. Its first stage, `{}`, needs {awaited}.",
                next.id
            ),
            Some(found) => {
                let roles = found
                    .roles
                    .iter()
                    .map(|(role, member)| format!("{} as `{role}`", state.cast.name(*member)));
                format!(
                    "It got as far as `{}`, with {}: {}. Its next stage, `{}`, needs {awaited}{}.",
                    self.storyline.stages[reached - 1].id,
                    listed(roles),
                    dated(state, found.latest()),
                    next.id,
                    self.last_chance
                        .map(|step| format!(" by step {step}"))
                        .unwrap_or_default(),
                )
            }
        };
        if let Some(setback) = self.setback {
            text += &format!(" It broke off, since {}.", setback_words(state, setback));
        }
        match self.miss {
            Some((happening, binding, miss)) => format!(
                "{text} The nearest thing: {}, but {}.",
                dated(state, happening),
                self.miss_words(state, next, &binding, miss)
            ),
            None => format!(
                "{text} Nothing of that kind has happened{}.",
                if reached > 0 { " among them since" } else { "" }
            ),
        }
    }

    fn miss_words(&self, state: &State, stage: &Stage, binding: &Binding, miss: Miss) -> String {
        let when = || {
            English::new(&state.book, &state.cast, &self.storyline.roles, binding)
                .query(&stage.when)
        };
        match (miss, stage.because) {
            (Miss::Late, _) => "that came too late".to_owned(),
            (Miss::Uncaused, Some(cause)) => {
                format!("that did not come of `{}`", self.storyline.stages[cause].id)
            }
            (Miss::LedNowhere, _) => "no match of it is left".to_owned(),
            _ if self.setback.is_some() && stage.when.atoms.is_empty() => {
                "that came after it broke off".to_owned()
            }
            _ => format!("its `when` did not hold: “{}”", when()),
        }
    }
}

fn setback_words(state: &State, setback: Setback) -> String {
    match setback {
        Setback::Interrupted(id) => match state.history.get(id) {
            Some(happening) => dated(state, happening),
            None => "something fitted its `unless`".to_owned(),
        },
        Setback::Lapsed => "its time ran out".to_owned(),
        Setback::Departed => "one of them left the story".to_owned(),
        Setback::Superseded => "its last stage went to another match".to_owned(),
        Setback::Crowded => "too many others began".to_owned(),
    }
}

fn dated(state: &State, happening: &Happening) -> String {
    format!(
        "{} (step {})",
        retell::in_passing(state, happening),
        happening.step
    )
}
