//! Compiles conversations: who takes part, in which modes, and how it ends.

use super::{
    Compiler,
    beats::Stage,
    context::Context,
    field::{Field, Unique},
    record::Record,
    rules::PAIR,
};
use crate::{
    language::conversations::{CONVERSATION, MODE, PART},
    limits,
    name::Name,
    rulebook::{conversation::Conversation, logic::Sort, rule::Weighted},
    symbols::SymbolKind,
};

impl Compiler<'_> {
    pub(super) fn conversations(&mut self) {
        let mut names = Unique::new("a conversation").defining(SymbolKind::Conversation);
        for item in self.items(&["Conversation"]) {
            let record = item.record(&CONVERSATION);
            let name = record.need("name").and_then(|field| names.string(field));
            if let Some(conversation) = self.conversation(name.unwrap_or_default(), record) {
                self.book.conversations.push(conversation);
            }
        }

        self.check_tendencies();
    }

    fn conversation(&self, name: Name, record: Record) -> Option<Conversation> {
        let mut context = self.context(&[]);
        let casting = self.participants(record, &mut context)?;
        let participants = context.role_names();

        let conditions = context.conditions(&record.texts("when"));
        let when = context.query(0, conditions, record.span());

        let modes = self.modes(record, participants.len())?;
        let stage = Stage {
            participants: participants.len(),
            modes: modes.iter().map(|(name, _)| name.clone()).collect(),
        };
        let beats = context.beats(record, &stage)?;
        let completion = record
            .get("completion")
            .map(|field| context.lone_act(field, &stage));

        let roles = context.role_names();
        context.leave(participants.len());

        Some(Conversation {
            name,
            about: record.string("about").unwrap_or_default(),
            participants,
            roles,
            when,
            casting,
            modes,
            beats,
            completion,
            timeout: record.int("timeout", 0..=limits::STEPS),
            private: record.flag("private").unwrap_or(false),
        })
    }

    /// Gives the context a role for each participant, and returns the rules that
    /// draw someone to each part. With no `roles`, they are `i` and `r`.
    fn participants(&self, record: Record, context: &mut Context) -> Option<Vec<Vec<Weighted>>> {
        let mut casting = Vec::new();
        for entry in record.list("roles") {
            let (field, details) = entry.id_with_details(&PART)?;
            context.give_all(&[field]);

            let rules = match field.id() {
                Some(id) => {
                    let mut alone = self.context(&[id.as_str()]);
                    alone.note_given(field);
                    alone.weighted(details, "rules")
                }
                None => Vec::new(),
            };
            casting.push(rules);
        }

        if context.roles.is_empty() {
            for role in PAIR {
                context.give(role.into(), None);
            }
            casting = vec![Vec::new(); PAIR.len()];
        }
        for role in &mut context.roles {
            role.sort = Some(Sort::Person);
        }
        Some(casting)
    }

    /// Each mode's name, and the rules that favour it.
    fn modes(&self, record: Record, participants: usize) -> Option<Vec<(Name, Vec<Weighted>)>> {
        let mut modes = Vec::new();
        for field in record.list("modes") {
            let mode = field.record(&MODE);
            if participants != 2 {
                return field.error("modes are for conversations between two");
            }

            let rules = self.context(&PAIR).weighted(mode, "rules");
            if let Some(name) = mode.need("name").and_then(Field::string) {
                modes.push((name, rules));
            }
        }
        Some(modes)
    }

    /// Checks that tendencies name conversations. Minds are compiled too early to
    /// know.
    fn check_tendencies(&self) {
        let known = self
            .book
            .conversations
            .iter()
            .map(|conversation| &conversation.name);
        for item in self.items(&["Character", "Personality"]) {
            let Some(tendencies) = item.peek("tendencies") else {
                continue;
            };
            for (name, _) in tendencies.map() {
                name.note_read(SymbolKind::Conversation);
                name.position_in("conversation", known.clone());
            }
        }
    }
}
