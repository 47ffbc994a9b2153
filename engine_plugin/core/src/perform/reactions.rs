//! Fires reactions: those that are due, and then those that answer the news, oldest first.

use std::collections::BTreeMap;

use super::act::{Detail, Origin, Performance, Played, stand_ins};
use crate::{
    decide::{
        causes,
        reactions::{Candidate, best, occasions},
    },
    error::Error,
    eval::{Engine, binding::Binding},
    ids::MemberId,
    limits,
    name::Name,
    rulebook::{
        cause::{Basis, Cause},
        effect::Effect,
        find,
        logic::{Argument, Sort},
        reaction::{Event, Reaction},
    },
    state::{
        State,
        cast::NOBODY,
        history::Happening,
        link::Link,
        reactions::{Answered, News, Waiting},
    },
    wording::scene::Scene,
};

/// The reactions of one run of the triggers.
#[derive(Clone)]
pub(super) struct ReactionRun {
    pub played: Vec<Played>,
    detail: Detail,
}

impl ReactionRun {
    pub(super) fn new(detail: Detail) -> Self {
        Self {
            played: Vec::new(),
            detail,
        }
    }

    /// Fires one reaction that is due, or answers one piece of news. False if there is neither.
    pub(super) fn work(&mut self, engine: &mut Engine) -> Result<bool, Error> {
        let State { reactions, now, .. } = engine.state();
        if !reactions.has_due(*now) && !reactions.has_news() {
            return Ok(false);
        }
        if let Some(waiting) = engine.write(|state| state.reactions.take_due(state.now)) {
            self.resume(engine, &waiting)?;
        } else if let Some(news) = engine.write(|state| state.reactions.take_news()) {
            self.answer(engine, &news)?;
        }
        Ok(true)
    }

    fn resume(&mut self, engine: &mut Engine, waiting: &Waiting) -> Result<(), Error> {
        let book = engine.state().book.clone();
        let reaction = book.reaction(&waiting.reaction);
        let Some(candidate) =
            reaction.and_then(|it| Candidate::resumed(engine.state(), it, &waiting.roles))
        else {
            return Ok(());
        };
        match engine.look(|view| candidate.when_due(view))? {
            Some(candidate) => self.fire(engine, candidate, 0, waiting.answers),
            None => Ok(()),
        }
    }

    /// Gives each reaction its turn. A group has its turn where its first reaction stands.
    fn answer(&mut self, engine: &mut Engine, news: &News) -> Result<(), Error> {
        let book = engine.state().book.clone();
        let mut groups: BTreeMap<&Name, Vec<&Reaction>> = BTreeMap::new();
        for reaction in &book.reactions {
            if let Some(group) = &reaction.group {
                groups.entry(group).or_default().push(reaction);
            }
        }

        for reaction in &book.reactions {
            let chosen = match reaction.group.as_ref().map(|group| groups.remove(group)) {
                None => candidates(engine, reaction, news)?,
                Some(Some(rivals)) => {
                    let mut all = Vec::new();
                    for rival in rivals {
                        all.extend(candidates(engine, rival, news)?);
                    }
                    Vec::from_iter(engine.look(|view| best(view, &all))?)
                }
                Some(None) => continue,
            };
            for candidate in chosen {
                if self.played.len() >= limits::REACTIONS {
                    self.give_up(
                        engine,
                        candidate,
                        format!("more than {} have fired at once", limits::REACTIONS),
                    );
                    engine.write(|state| state.reactions.drop_news());
                    return Ok(());
                }
                // An earlier firing may have put an end to it.
                if engine.look(|view| candidate.holds(view))? {
                    self.begin(engine, candidate, news)?;
                }
            }
        }
        Ok(())
    }

    /// Fires a reaction to some news, or lets it wait.
    fn begin(
        &mut self,
        engine: &mut Engine,
        candidate: Candidate,
        news: &News,
    ) -> Result<(), Error> {
        let Candidate { reaction, binding } = candidate;
        let depth = news.depth;
        let answers = match news.telling {
            Some((_, hearer)) => engine.state().told_in(hearer, news.happening.id),
            None => engine.state().keeps_causes().then_some(news.happening.id),
        };
        if reaction.after > 0 {
            let roles = binding.named(&reaction.roles, &engine.state().cast);
            let waiting = Waiting {
                reaction: reaction.name.clone(),
                roles,
                answers,
            };
            if !engine.write(|state| state.reactions.wait(state.now + reaction.after, waiting)) {
                self.give_up(
                    engine,
                    candidate,
                    format!("{} are waiting already", limits::REACTIONS),
                );
            }
        } else if depth == limits::REACTION_CHAIN {
            self.give_up(
                engine,
                candidate,
                format!("{depth} in a chain came before it"),
            );
        } else {
            self.fire(engine, candidate, depth, answers)?;
        }
        Ok(())
    }

    fn fire(
        &mut self,
        engine: &mut Engine,
        candidate: Candidate,
        depth: usize,
        answers: Option<i64>,
    ) -> Result<(), Error> {
        let Candidate { reaction, binding } = candidate;
        let mut links = engine.look(|view| {
            causes::of_act(
                candidate.view(view),
                &reaction.when,
                &reaction.rules,
                &binding,
            )
        })?;
        links.extend(answers.map(|answered| Link::new(answered, Basis::Answer)));

        let state = engine.state();
        let by = reaction.by.and_then(|by| binding.member(by, &state.cast));

        // As with a trigger, a secret that the world brings about is seen by those in its roles alone.
        let mut written = reaction.act.effects.iter().flat_map(Effect::types);
        let is_secret = by.is_none() && written.any(|&of| state.book.schema[of].private);
        let present = if is_secret {
            members(state, reaction, &binding)
        } else {
            Vec::from_iter(by)
        };
        let performance = Performance {
            cause: Cause::Reaction(reaction.name.clone()),
            act: &reaction.act,
            roles: &reaction.roles,
            binding,
            present: &present,
            private: reaction.private || is_secret,
            origin: links.into(),
        };

        engine.write(|state| {
            if reaction.cooldown > 0 || reaction.group.is_some() {
                state.reactions.note_fired(&reaction.name, by, state.now);
            }
            state.reactions.depth = depth + 1;
        });
        let played = performance.play(engine, self.detail);
        engine.write(|state| state.reactions.depth = 0);
        self.played.push(played?);
        Ok(())
    }

    /// Logs that a reaction would have passed a limit.
    fn give_up(&mut self, engine: &mut Engine, candidate: Candidate, why: String) {
        let Candidate { reaction, binding } = candidate;
        let happening = engine.write(|state| {
            let roles = binding.named(&reaction.roles, &state.cast);
            let mut draft =
                Happening::draft(state.now, Cause::Reaction(reaction.name.clone()), roles);
            draft
                .skipped
                .push(format!("the whole reaction, since {why}").into());
            state.log(draft)
        });
        self.played.push(Played {
            happening,
            scene: Scene::default(),
            response: None,
            lineage: Vec::new(),
        });
    }
}

/// Plays a reaction with nothing to answer, whatever its conditions say, with the first members who
/// can stand in its roles.
pub(crate) fn rehearse(engine: &mut Engine, name: &str) -> Result<Played, Error> {
    let book = engine.state().book.clone();
    let reaction = find("reaction", name, &book.reactions, |it| &it.name)?;
    let cast = &engine.state().cast;

    let given = (0..).zip(&reaction.given);
    let given = given.map(|(role, sort)| (role, sort.unwrap_or(Sort::Person)));
    let wanted = given.chain(reaction.when.free.iter().copied());
    let answered = match &reaction.to.event {
        Event::Write(probe) => &probe.args[..],
        Event::Report(_) => &[],
    };
    let terms = answered.iter().chain(&reaction.by).chain(&reaction.from);
    let named: Vec<_> = terms
        .map(|&term| Binding::EMPTY.resolve(term, cast))
        .collect();
    let binding = stand_ins(cast, &reaction.roles, wanted, &named)?;
    let performance = Performance {
        cause: Cause::Reaction(reaction.name.clone()),
        act: &reaction.act,
        roles: &reaction.roles,
        binding,
        present: &Vec::from_iter(reaction.by.and_then(|by| binding.member(by, cast))),
        private: reaction.private,
        origin: Origin::default(),
    };
    performance.play(engine, Detail::Full)
}

/// The ways in which a reaction could answer some news. Whoever has learnt of it before has had their
/// chance, whatever came of that.
fn candidates<'a>(
    engine: &mut Engine,
    reaction: &'a Reaction,
    news: &News,
) -> Result<Vec<Candidate<'a>>, Error> {
    let mut all = Vec::new();
    let can_be_told = reaction.by.is_some() && !news.happening.changes.is_empty();
    for binding in occasions(engine.state(), reaction, news) {
        if !can_be_told || engine.write(|state| is_first_chance(state, reaction, news, binding)) {
            all.extend(engine.look(|view| Candidate { reaction, binding }.completions(view))?);
        }
    }
    Ok(all)
}

fn is_first_chance(
    state: &mut State,
    reaction: &Reaction,
    news: &News,
    mut binding: Binding,
) -> bool {
    // It is the same news from any teller.
    if let Some(Argument::Role(teller)) = reaction.from {
        binding.set(teller, NOBODY);
    }
    let members = members(state, reaction, &binding);
    state.reactions.note_answered(Answered {
        happening: news.happening.id,
        reaction: reaction.name.clone(),
        members,
    })
}

fn members(state: &State, reaction: &Reaction, binding: &Binding) -> Vec<MemberId> {
    let slots = binding.slots()[..reaction.roles.len()].iter();
    slots.filter_map(|&slot| state.cast.id(slot)).collect()
}
