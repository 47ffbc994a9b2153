//! Lists everything of one kind, wherever in a world it stands.

use crate::rulebook::{
    Book,
    effect::Effect,
    exchange::NodeKind,
    logic::Query,
    rule::{Act, Influence},
};

impl Book {
    /// Every weighted rule, once for each path to it.
    pub(crate) fn influences(&self) -> impl Iterator<Item = &Influence> {
        let mut all: Vec<&Influence> = Vec::new();
        all.extend(self.rules.iter().map(|rule| &rule.influence));

        for node in &self.nodes {
            all.extend(node.rules.iter().map(|rule| &rule.influence));
        }
        for node in &self.nodes {
            if let NodeKind::Exchange(proposal) = &node.kind {
                all.extend(proposal.responder.iter().map(|rule| &rule.influence));
            }
        }

        for conversation in &self.conversations {
            all.extend(conversation.rules().map(|rule| &rule.influence));
        }
        for reaction in &self.reactions {
            all.extend(reaction.rules.iter().map(|rule| &rule.influence));
        }
        all.into_iter()
    }

    /// Whether anything that a move leads to can depend on a storyline.
    pub(crate) fn finds_storylines_heeded(&self) -> bool {
        let named = &self.definitions;
        let scales = self
            .influences()
            .filter_map(|rule| Some(&rule.per.as_ref()?.quantity));
        let effects = self.acts().flat_map(|act| &act.effects);
        let mut amounts = scales.chain(effects.flat_map(Effect::amounts));
        !self.storylines.is_empty()
            && (self
                .queries_of_play()
                .any(|query| query.asks_storylines(named))
                || amounts.any(|amount| amount.asks_storylines(named)))
    }

    /// Every list of conditions, but for those inside other queries, dialogue, tips and scenarios.
    pub(crate) fn queries(&self) -> impl Iterator<Item = &Query> {
        let variants = self.acts().flat_map(|act| &act.variants);
        let stages = self
            .storylines
            .iter()
            .flat_map(|storyline| &storyline.stages);
        self.queries_of_play()
            .chain(variants.map(|variant| &variant.when))
            .chain(self.posts.iter().map(|post| &post.when))
            .chain(stages.map(|stage| &stage.when))
            .chain(
                self.definitions
                    .iter()
                    .flat_map(|condition| &condition.bodies),
            )
    }

    /// The conditions of every rule, node, trigger, reaction, ambition, conversation, goal and ending.
    fn queries_of_play(&self) -> impl Iterator<Item = &Query> {
        let mut all: Vec<&Query> = Vec::new();
        all.extend(self.influences().map(|influence| &influence.when));
        for (_, rule) in &self.motives.goals {
            all.push(&rule.influence.when);
        }

        all.extend(self.nodes.iter().map(|node| &node.when));
        all.extend(self.triggers.iter().map(|trigger| &trigger.when));
        all.extend(self.reactions.iter().map(|reaction| &reaction.when));
        all.extend(self.ambitions.iter().flat_map(|it| [&it.when, &it.wants]));

        for conversation in &self.conversations {
            all.extend(conversation.beats.iter().map(|beat| &beat.when));
            all.push(&conversation.when);
        }

        for story in &self.stories {
            for goal in &story.goals {
                all.extend(goal.checks.iter().map(|check| &check.when));
            }
            all.extend(story.endings.iter().map(|ending| &ending.when));
        }

        all.into_iter()
    }

    /// The act of every outcome, beat, completion, day, trigger, reaction and piece of backstory.
    pub(crate) fn acts(&self) -> impl Iterator<Item = &Act> {
        let mut all: Vec<&Act> = Vec::new();
        for exchange in &self.exchanges {
            all.extend(self.leaves_of(exchange).map(|(_, leaf)| &*leaf.act));
        }

        for conversation in &self.conversations {
            for beat in &conversation.beats {
                all.extend(beat.in_mode.iter().map(|(_, act)| act));
                all.push(&beat.act);
            }
            if let Some(completion) = &conversation.completion {
                all.push(completion);
            }
        }

        for story in &self.stories {
            all.extend(story.days.iter().map(|day| &day.opening));
        }

        all.extend(self.triggers.iter().map(|trigger| &trigger.act));
        all.extend(self.reactions.iter().map(|reaction| &reaction.act));
        all.extend(self.backstory.iter().map(|past| &*past.act));
        all.into_iter()
    }
}
