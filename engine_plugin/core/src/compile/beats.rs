//! Compiles the beats of a conversation, and the links between them.

use super::{
    context::Context,
    field::{Field, Unique},
    record::Record,
    recorder::Scope,
    scenes::Addressing,
};
use crate::{
    language::conversations::{ACT, BEAT, BEAT_IN_TURN},
    name::Name,
    rulebook::{
        conversation::{Beat, Link},
        logic::{Argument, Role},
        rule::Act,
    },
    symbols::{Access, SymbolKind},
};

/// What beats need to know of their conversation.
pub(super) struct Stage {
    /// How many take part. They fill the first roles.
    pub participants: usize,
    pub modes: Vec<Name>,
}

impl Stage {
    fn addressing(&self) -> Addressing {
        if self.participants > 1 {
            Addressing::Paired
        } else {
            Addressing::Unpaired
        }
    }
}

/// How a conversation lists its beats.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// They follow one another, with the participants taking turns.
    InTurn,
    /// Each says who performs it and which can follow.
    Graph,
}

impl Context<'_> {
    /// The `beats` or `in_turn` of a conversation.
    pub(super) fn beats(&mut self, conversation: Record, stage: &Stage) -> Option<Vec<Beat>> {
        let (list, layout) = match (conversation.get("in_turn"), conversation.get("beats")) {
            (Some(list), None) => (list, Layout::InTurn),
            (None, Some(list)) => (list, Layout::Graph),
            _ => {
                let message = "a conversation needs either `beats` or `in_turn`";
                return conversation.field.error(message);
            }
        };

        let records = beat_records(list, layout);
        if records.is_empty() {
            return list.error("a conversation needs at least one beat");
        }
        let scope = Scope::At(conversation.span());
        let names = beat_names(&records, &scope);

        let mut beats = Vec::new();
        for (at, &record) in records.iter().enumerate() {
            let by = match layout {
                Layout::InTurn => (at % stage.participants) as Role,
                Layout::Graph => record
                    .need("by")
                    .and_then(|by| self.participant(by, stage))
                    .unwrap_or(0),
            };

            let mut next = Vec::new();
            if layout == Layout::InTurn && at + 1 < records.len() {
                next.push(Link {
                    beat: at + 1,
                    antithetical: false,
                });
            }
            next.extend(links(record, &names, &scope));

            beats.push(self.beat(record, names[at].clone(), by, next, stage));
        }

        warn_of_unreachable(&beats, &records);
        Some(beats)
    }

    fn beat(
        &mut self,
        record: Record,
        name: Name,
        by: Role,
        next: Vec<Link>,
        stage: &Stage,
    ) -> Beat {
        let chooser = record
            .get("chooser")
            .and_then(|chooser| self.participant(chooser, stage));
        let rules = self.weighted(record, "rules");

        let outer = self.roles.len();
        let mut conditions = self.conditions(&record.texts("when"));
        let (act, implied) = self.act(record, stage.addressing());
        conditions.extend(implied);

        let in_mode = self.acts_in_modes(record, stage);
        // A title is a template, so the braces of a name are escaped.
        let title = self
            .wording(record.get("title"))
            .unwrap_or_else(|| name.replace('{', "{{").replace('}', "}}").into());

        let beat = Beat {
            name,
            title,
            by,
            chooser,
            roles: self.role_names(),
            when: self.query(outer, conditions, record.span()),
            rules,
            act,
            in_mode,
            next,
        };
        self.leave(outer);
        beat
    }

    fn acts_in_modes(&mut self, record: Record, stage: &Stage) -> Vec<(Name, Act)> {
        let mut acts = Vec::new();
        for (mode, act) in record.map("in_mode") {
            if let Some(at) = mode.position_in("mode", stage.modes.iter()) {
                acts.push((stage.modes[at].clone(), self.lone_act(act, stage)));
            }
        }
        acts
    }

    /// An act that has no conditions for its topics to add to.
    pub(super) fn lone_act(&mut self, field: Field, stage: &Stage) -> Act {
        let (act, _) = self.act(field.record(&ACT), stage.addressing());
        act
    }

    fn participant(&mut self, field: Field, stage: &Stage) -> Option<Role> {
        match self.party(field)? {
            Argument::Role(role) if usize::from(role) < stage.participants => Some(role),
            _ => field.error("this must be one of the conversation's `roles`"),
        }
    }
}

fn beat_records(list: Field, layout: Layout) -> Vec<Record> {
    let shape = match layout {
        Layout::InTurn => &BEAT_IN_TURN,
        Layout::Graph => &BEAT,
    };

    let mut records = Vec::new();
    for beat in list.list() {
        if layout == Layout::InTurn && beat.is_text() {
            records.push(Record::empty(beat));
        } else {
            records.push(beat.record(shape));
        }
    }
    records
}

/// A name for each beat, which is empty if it has a mistake.
fn beat_names(records: &[Record], scope: &Scope) -> Vec<Name> {
    let mut unique = Unique::new("a beat").defining_in(SymbolKind::Beat, scope.clone());
    let mut names = Vec::new();
    for record in records {
        let field = if record.field.is_text() {
            Some(record.field)
        } else {
            record.need("name")
        };
        let name = field.and_then(|field| unique.string(field));
        names.push(name.unwrap_or_default());
    }
    names
}

/// The beats that a beat names as those that can follow it.
fn links(record: Record, names: &[Name], scope: &Scope) -> Vec<Link> {
    let mut links = Vec::new();
    for (list, antithetical) in [("next", false), ("antithetical", true)] {
        for field in record.list(list) {
            field.note(SymbolKind::Beat, scope.clone(), Access::Read);
            if let Some(beat) = field.position_in("beat", names.iter()) {
                links.push(Link { beat, antithetical });
            }
        }
    }
    links
}

/// Follows the links from the first beat, and warns of any that they miss.
fn warn_of_unreachable(beats: &[Beat], records: &[Record]) {
    let mut reached = vec![false; beats.len()];
    let mut waiting = vec![0_usize];
    while let Some(at) = waiting.pop() {
        if !reached[at] {
            reached[at] = true;
            waiting.extend(beats[at].next.iter().map(|link| link.beat));
        }
    }

    for (record, is_reached) in records.iter().zip(reached) {
        if !is_reached {
            record
                .field
                .warn("no beat leads here, so this can never play");
        }
    }
}
