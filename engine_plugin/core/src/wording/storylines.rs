//! Tells a match of a storyline as prose.

use super::{
    english::messages::{self, FULL_STOP, NEXT_SENTENCE},
    narrator::{Narrator, Parties, Who},
    prose::is_ended,
    retell,
};
use crate::{
    rulebook::{
        cause::Basis,
        locale::TextKind,
        storyline::{Reach, Stage, Storyline},
    },
    state::{State, history::Happening, link::Link, storylines::StorylineMatch},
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
    let narrator = Narrator::of(state);
    let summed_up = |text: &str| narrator.clause(TextKind::Retold, text, &found.roles);
    let mut sentences = Vec::new();
    let mut before = None;
    for passage in passages(state, storyline, found) {
        let mut text = retell::in_passing(narrator, passage.happening);
        if let Some(says) = passage.stage.and_then(|stage| stage.says.as_ref()) {
            let summary = summed_up(says);
            let values = [("summary", (&summary).into()), ("clause", (&text).into())];
            text = narrator.say(&messages::TALE_STAGE, &values);
        }
        let reason = passage.reason(state);
        sentences.push(passage.placed(
            narrator,
            text,
            before.replace(passage.happening),
            reason.is_some(),
        ));
        sentences.extend(reason);
    }
    if let Some(whole) = storyline.retold.as_ref().filter(|_| found.is_complete) {
        sentences.push(narrator.wrap(&messages::TALE_IN_SHORT, &summed_up(whole)));
    }

    let finished = |text: &String| match narrator.capitalised(text) {
        text if is_ended(&text) => text,
        text => narrator.say(&FULL_STOP, &[("sentence", (&text).into())]),
    };
    narrator.joined(
        &NEXT_SENTENCE,
        &Vec::from_iter(sentences.iter().map(finished)),
    )
}

/// A match in a few words, for a line of dialogue: the whole of it, or the happening of an earlier stage.
pub(super) fn recall(narrator: Narrator, reach: Reach, found: &StorylineMatch) -> String {
    let storyline = &narrator.book.storylines[reach.storyline];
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
        return retell::in_passing(narrator.between(Parties::default()), happening);
    };
    narrator.clause(TextKind::Retold, wording, roles)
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
    /// Its text, placed after the one `before`. That says if it came of the other, unless a reason will.
    fn placed(
        &self,
        narrator: Narrator,
        text: String,
        before: Option<&Happening>,
        has_reason: bool,
    ) -> String {
        let Some(before) = before else {
            return if self.happening.id < 0 {
                narrator.wrap(&messages::TALE_BACKSTORY, &text)
            } else {
                text
            };
        };

        let came_of_it = !has_reason && self.link.is_some_and(|link| link.happening == before.id);
        let leaves_backstory = before.id < 0 && self.happening.id >= 0;
        let steps = i64::from(self.happening.step - before.step);
        let message = match (steps, leaves_backstory, came_of_it) {
            (0, _, true) => &messages::TALE_SO,
            (0, _, false) => &messages::TALE_THEN,
            (_, true, true) => &messages::TALE_LATER_BECAUSE,
            (_, true, false) => &messages::TALE_LATER,
            (_, false, true) => &messages::TALE_STEPS_LATER_BECAUSE,
            (_, false, false) => &messages::TALE_STEPS_LATER,
        };
        narrator.say(message, &[("n", steps.into()), ("clause", (&text).into())])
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
        let narrator = Narrator::of(state);
        let Some(link) = self.link.filter(says_something) else {
            let ambition = self.stage.and(retell::ambition(state, self.happening))?;
            return Some(narrator.say(&messages::TALE_PLAN, &[("reason", (&ambition).into())]));
        };
        let reason = retell::reason(state, link)?;
        let decider = match link.basis {
            Basis::Response => self.happening.players().map(|[_, responder]| responder),
            _ => self.happening.doers(&state.book).first().copied(),
        };
        let message = if decider.is_some() {
            &messages::TALE_OWN_REASON
        } else {
            &messages::TALE_REASON
        };
        Some(narrator.say(
            message,
            &[
                ("a", Who::from(decider).into()),
                ("reason", (&reason).into()),
            ],
        ))
    }
}
