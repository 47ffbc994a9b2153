//! Conversations: graphs of beats that play out over time.

use crate::{
    ids::Step,
    name::Name,
    rulebook::{
        logic::{Query, Role},
        rule::{Act, Weighted},
    },
};

/// A graph of beats among any number of people.
#[derive(Debug)]
#[non_exhaustive]
pub struct Conversation {
    /// Its name, for players and for requests.
    pub name: Name,
    /// A description for players.
    pub about: Name,
    /// The roles of those who take part, in the order in which they are given.
    pub participants: Vec<Name>,
    /// The participants, then the roles that the conditions add.
    pub(crate) roles: Vec<Name>,
    pub(crate) when: Query,
    /// For each participant, what draws someone to the part.
    pub(crate) casting: Vec<Vec<Weighted>>,
    /// In these rules, the first role is whoever is acting and the second is the other.
    pub(crate) modes: Vec<(Name, Vec<Weighted>)>,
    /// The first is where it starts.
    pub(crate) beats: Vec<Beat>,
    /// What plays after a beat that leads nowhere.
    pub(crate) completion: Option<Act>,
    pub(crate) timeout: Option<Step>,
    pub(crate) private: bool,
}

impl Conversation {
    /// All its weighted rules: for casting, for modes and for beats.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Weighted> {
        let casting = self.casting.iter().flatten();
        let modes = self.modes.iter().flat_map(|(_, rules)| rules);
        let beats = self.beats.iter().flat_map(|beat| &beat.rules);
        casting.chain(modes).chain(beats)
    }
}

/// One move in a conversation.
#[derive(Debug)]
pub(crate) struct Beat {
    pub name: Name,
    /// What a player sees when it is one of their choices.
    pub title: Name,
    /// Who performs it.
    pub by: Role,
    /// Who picks among the beats that follow. By default, whoever performs the first of them.
    pub chooser: Option<Role>,
    pub roles: Vec<Name>,
    pub when: Query,
    pub rules: Vec<Weighted>,
    pub act: Act,
    /// Acts that replace `act` in some modes.
    pub in_mode: Vec<(Name, Act)>,
    pub next: Vec<Link>,
}

/// A way from one beat to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// A position in the conversation's beats.
    pub beat: usize,
    /// Taking it refuses the game, which then has no completion.
    pub antithetical: bool,
}

impl Beat {
    /// What it does in a mode, or with none.
    pub(crate) fn act_in(&self, mode: Option<&Name>) -> &Act {
        let own = self.in_mode.iter().find(|(name, _)| Some(name) == mode);
        own.map_or(&self.act, |(_, act)| act)
    }
}
