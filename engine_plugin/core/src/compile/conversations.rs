//! Compiles conversations.

use super::{
    Compiler,
    context::Context,
    field::{Field, Record, Unique},
};
use crate::{
    Conversation, Name, limits,
    rulebook::{
        conversation::{Beat, Link},
        logic::{Role, Term},
    },
};

const ACT: &str = "then scene topics retold";

impl Compiler<'_> {
    pub(super) fn conversations(&mut self) {
        let mut names = Unique::default();
        for item in self.items(&["Conversation"]) {
            let record =
                item.record("name about roles when modes in_turn beats completion timeout private");
            let name = record.need("name").and_then(|field| {
                field
                    .string()
                    .filter(|name| names.add("a conversation", name, field))
            });
            let conversation = self.conversation(name.unwrap_or_default(), record);
            self.book.conversations.extend(conversation);
        }
        for (name, _) in self
            .items(&["Character", "Personality"])
            .into_iter()
            .filter_map(|item| item.peek("tendencies"))
            .flat_map(Field::map)
        {
            let known = || {
                self.book
                    .conversations
                    .iter()
                    .map(|conversation| conversation.name.as_str())
            };
            name.string()
                .filter(|name| known().all(|other| name != other))
                .and_then(|typed| name.unknown::<()>("conversation", &typed, known()));
        }
    }

    fn conversation(&self, name: Name, record: Record) -> Option<Conversation> {
        let (mut context, mut casting) = (self.light_context(&[]), Vec::new());
        for role in record.list("roles") {
            let details = (!role.is_text()).then(|| role.record("id rules"));
            let id = details.map_or(Some(role), |details| details.need("id"))?;
            context.give_all(&[id]);
            casting.push(
                details
                    .zip(id.id())
                    .map(|(details, id)| self.light_context(&[&id]).weighted(details, "rules"))
                    .unwrap_or_default(),
            );
        }
        if context.roles.is_empty() {
            (context, casting) = (self.light_context(&["i", "r"]), vec![Vec::new(); 2]);
        }
        let participants = context.role_names();
        context
            .roles
            .iter_mut()
            .for_each(|role| role.sort = Some(crate::rulebook::logic::Sort::Person));
        let conditions = context.conditions(&record.texts("when"));
        let when = context.query(0, conditions, record.span());

        let mut modes = Vec::new();
        for mode in record
            .list("modes")
            .into_iter()
            .map(|mode| mode.record("name rules"))
        {
            if participants.len() != 2 {
                return mode.field.error("modes are for conversations between two");
            }
            modes.extend(mode.need("name").and_then(Field::string).zip(Some(
                self.light_context(&["i", "r"]).weighted(mode, "rules"),
            )));
        }
        let mode_names: Vec<Name> = modes.iter().map(|(name, _)| name.clone()).collect();
        let beats = context.beats(record, participants.len(), &mode_names)?;
        let completion = record
            .get("completion")
            .map(|field| context.act(field.record(ACT), participants.len() > 1).0);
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
}

impl Context<'_> {
    /// `in_turn` lists beats that follow one another, with the participants taking turns.
    fn beats(&mut self, record: Record, participants: usize, modes: &[Name]) -> Option<Vec<Beat>> {
        let (list, in_turn) = match (record.get("in_turn"), record.get("beats")) {
            (Some(beats), None) => (beats, true),
            (None, Some(beats)) => (beats, false),
            _ => {
                return record
                    .field
                    .error("a conversation needs either `beats` or `in_turn`");
            }
        };
        let fields = format!(
            "name title when rules in_mode {ACT}{}",
            if in_turn {
                ""
            } else {
                " by chooser next antithetical"
            }
        );
        let records: Vec<Record> = list
            .list()
            .into_iter()
            .map(|beat| {
                if beat.is_text() && in_turn {
                    Record::empty(beat)
                } else {
                    beat.record(&fields)
                }
            })
            .collect();
        let mut unique = Unique::default();
        let mut name = |record: &Record| {
            let field = if record.field.is_text() {
                record.field
            } else {
                record.need("name")?
            };
            field
                .string()
                .filter(|name| unique.add("a beat", name, field))
        };
        let names: Vec<Name> = records
            .iter()
            .map(|record| name(record).unwrap_or_default())
            .collect();
        let mut beats = Vec::new();
        for (at, &record) in records.iter().enumerate() {
            let by = if in_turn {
                Some((at % participants) as Role)
            } else {
                record
                    .need("by")
                    .and_then(|by| self.participant(by, participants))
            };
            let following = (in_turn && at + 1 < names.len()).then_some(Link {
                beat: at + 1,
                antithetical: false,
            });
            let next = following.into_iter().chain(links(record, &names)).collect();
            beats.push(self.beat(
                record,
                names[at].clone(),
                by.unwrap_or(0),
                next,
                participants,
                modes,
            ));
        }
        let mut reached = vec![0];
        for at in 0.. {
            let Some(beat) = reached.get(at).and_then(|&beat: &usize| beats.get(beat)) else {
                break;
            };
            let fresh: Vec<usize> = beat
                .next
                .iter()
                .map(|link| link.beat)
                .filter(|beat| !reached.contains(beat))
                .collect();
            reached.extend(fresh);
        }
        records
            .iter()
            .enumerate()
            .filter(|(at, _)| !reached.contains(at))
            .for_each(|(_, record)| {
                record
                    .field
                    .warn("no beat leads here, so this can never play")
            });
        if beats.is_empty() {
            list.error("a conversation needs at least one beat")
        } else {
            Some(beats)
        }
    }

    fn beat(
        &mut self,
        record: Record,
        name: Name,
        by: Role,
        next: Vec<Link>,
        participants: usize,
        modes: &[Name],
    ) -> Beat {
        let chooser = record
            .get("chooser")
            .and_then(|chooser| self.participant(chooser, participants));
        let (rules, outer) = (self.weighted(record, "rules"), self.roles.len());
        let mut conditions = self.conditions(&record.texts("when"));
        let (act, implied) = self.act(record, participants > 1);
        conditions.extend(implied);
        let in_mode =
            record
                .map("in_mode")
                .into_iter()
                .filter_map(|(mode, act)| match mode.string()? {
                    name if modes.contains(&name) => {
                        Some((name, self.act(act.record(ACT), participants > 1).0))
                    }
                    name => mode.unknown("mode", &name, modes.iter().map(Name::as_str)),
                });
        let in_mode = in_mode.collect();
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

    fn participant(&mut self, field: Field, participants: usize) -> Option<Role> {
        match self.party(field)? {
            Term::Role(role) if usize::from(role) < participants => Some(role),
            _ => field.error("this must be one of the conversation's `roles`"),
        }
    }
}

fn links(record: Record, names: &[Name]) -> Vec<Link> {
    let link = |field: Field, antithetical: bool| {
        let name = field.string()?;
        let beat = names
            .iter()
            .position(|known| *known == name)
            .or_else(|| field.unknown("beat", &name, names.iter().map(Name::as_str)))?;
        Some(Link { beat, antithetical })
    };
    [("next", false), ("antithetical", true)]
        .into_iter()
        .flat_map(|(list, antithetical)| {
            record
                .list(list)
                .into_iter()
                .filter_map(move |field| link(field, antithetical))
        })
        .collect()
}
