//! Lists everything of one kind, wherever in a world it stands.

use super::{
    Rulebook,
    exchange::NodeKind,
    logic::Query,
    rule::{Act, Influence},
};

impl Rulebook {
    /// Every weighted rule, once for each path to it.
    pub(crate) fn influences(&self) -> impl Iterator<Item = &Influence> {
        let responders = self.nodes.iter().filter_map(|node| {
            if let NodeKind::Exchange(proposal) = &node.kind {
                Some(&proposal.responder)
            } else {
                None
            }
        });
        let spoken = self
            .conversations
            .iter()
            .flat_map(crate::Conversation::rules);
        let weighted = self
            .nodes
            .iter()
            .map(|node| &node.rules)
            .chain(responders)
            .flatten()
            .chain(spoken);
        self.rules
            .iter()
            .map(|rule| &rule.influence)
            .chain(weighted.map(|rule| &rule.influence))
    }

    pub(crate) fn queries(&self) -> impl Iterator<Item = &Query> {
        let spoken = self
            .conversations
            .iter()
            .flat_map(|it| it.beats.iter().map(|beat| &beat.when).chain([&it.when]));
        let told = self.stories.iter().flat_map(|story| {
            story
                .goals
                .iter()
                .flat_map(|goal| &goal.checks)
                .map(|check| &check.when)
                .chain(story.endings.iter().map(|ending| &ending.when))
        });
        let rules = self
            .influences()
            .chain(self.motives.goals.iter().map(|(_, rule)| &rule.influence))
            .map(|rule| &rule.when);
        let plain = self
            .nodes
            .iter()
            .map(|node| &node.when)
            .chain(self.triggers.iter().map(|trigger| &trigger.when))
            .chain(self.posts.iter().map(|post| &post.when));
        rules.chain(plain).chain(spoken).chain(told).chain(
            self.conditions
                .iter()
                .flat_map(|condition| &condition.bodies),
        )
    }

    pub(crate) fn acts(&self) -> impl Iterator<Item = &Act> {
        let outcomes = self
            .exchanges
            .iter()
            .flat_map(|exchange| self.leaves_of(exchange))
            .map(|(_, leaf)| &*leaf.act);
        let beats = self.conversations.iter().flat_map(|it| {
            it.beats
                .iter()
                .flat_map(|beat| beat.in_mode.iter().map(|(_, act)| act).chain([&beat.act]))
                .chain(&it.completion)
        });
        let days = self
            .stories
            .iter()
            .flat_map(|story| &story.days)
            .map(|day| &day.opening);
        outcomes
            .chain(beats)
            .chain(days)
            .chain(self.triggers.iter().map(|trigger| &trigger.act))
            .chain(self.backstory.iter().map(|past| &*past.act))
    }
}
