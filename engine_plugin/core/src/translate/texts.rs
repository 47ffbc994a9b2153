//! Lists every text of a world that a player can read.

mod facts;

use super::catalogue::Key;
use crate::{
    compile::english,
    name::Name,
    rulebook::{
        Book,
        locale::{TextKind, bearer},
        profile::{MemberKind, Profile},
        scripts::{short_hash, slug},
        text::{Script, ScriptLine},
    },
    span::Span,
    wording::{
        english::{
            SOMEONE, SOMETHING,
            clause::Aspect,
            messages::{self, Message},
        },
        scene::PHRASE_ROLES,
    },
};

/// One use of a text. Several may share an id, and so a translation.
pub(super) struct Text<'a> {
    pub kind: TextKind,
    pub id: Name,
    /// What a translator is given.
    pub source: Name,
    /// What it belongs to, for people to read.
    pub owner: String,
    /// Where that was written, if it is known.
    pub near: Option<Span>,
    /// Whether the engine wrote it, so that it is English whatever the world is written in.
    pub is_built_in: bool,
    pub usage: Usage<'a>,
}

pub(super) enum Usage<'a> {
    /// The name of one like this. Their id is empty unless they are one of the cast.
    Name(Box<Profile>),
    Plain,
    Wording {
        /// What the narrator looks it up by.
        key: Name,
        roles: Vec<Name>,
        aspect: Option<Aspect>,
    },
    Message(&'static Message),
    Line(&'a Script, &'a ScriptLine),
}

impl Text<'_> {
    /// That of its entry in a catalogue.
    pub(super) fn key(&self) -> Key {
        (self.id.clone(), self.source.clone())
    }

    /// Whether the catalogue of the world's own language has it. Names are there for their genders and forms.
    pub(super) fn is_needed_in_source(&self) -> bool {
        self.is_built_in || self.kind == TextKind::Name
    }
}

/// Names first, since other texts must agree with them, and the engine's sentences last.
pub(super) fn list(book: &Book) -> Vec<Text<'_>> {
    let mut list = List {
        book,
        texts: Vec::new(),
    };
    list.cast();
    list.scenes();
    list.reasons();
    list.storylines();
    list.stories();
    list.facts();
    list.engine();
    list.texts.retain(|text| !text.source.trim().is_empty());
    list.texts
}

/// The id of a text that shares its translation with all equal ones.
pub(super) fn shared_id(kind: TextKind, source: &str) -> Name {
    format!("{}.{:08x}", kind.word(), short_hash(&[source])).into()
}

struct List<'a> {
    book: &'a Book,
    texts: Vec<Text<'a>>,
}

impl<'a> List<'a> {
    fn add(
        &mut self,
        kind: TextKind,
        source: &str,
        owner: &str,
        usage: Usage<'a>,
    ) -> &mut Text<'a> {
        let source = Name::from(source);
        let id = shared_id(kind, &source);
        self.texts.push_mut(Text {
            kind,
            id,
            source,
            owner: owner.to_owned(),
            near: None,
            is_built_in: false,
            usage,
        })
    }

    fn title(&mut self, name: &str, owner: &str) {
        self.add(TextKind::Title, name, owner, Usage::Plain);
    }

    fn plain(&mut self, text: &str, owner: &str) -> &mut Text<'a> {
        self.add(TextKind::Text, text, owner, Usage::Plain)
    }

    fn wording(
        &mut self,
        kind: TextKind,
        text: &str,
        owner: &str,
        roles: &[Name],
    ) -> &mut Text<'a> {
        self.add(
            kind,
            text,
            owner,
            Usage::Wording {
                key: text.into(),
                roles: roles.to_vec(),
                aspect: None,
            },
        )
    }

    fn name(&mut self, profile: Profile, owner: &str) -> &mut Text<'a> {
        let id = match profile.id.as_str() {
            "" => format!(
                "name.{:08x}",
                short_hash(&[&profile.name, bearer(&profile.pronouns)])
            ),
            id => format!("name.{id}"),
        };
        let text = self.add(
            TextKind::Name,
            &profile.name.clone(),
            owner,
            Usage::Name(Box::new(profile)),
        );
        text.id = id.into();
        text
    }

    fn cast(&mut self) {
        let book = self.book;
        self.plain(&book.settings.name, "the world's name");
        for profile in book.cast() {
            self.name(profile.clone(), &format!("@{}", profile.id));
            self.plain(&profile.about, &format!("about {}", profile.name));
        }
        for template in &book.templates {
            let owner = format!("template {}", template.id);
            for (name, pronouns) in &template.names {
                self.name(
                    Profile {
                        pronouns: pronouns.clone(),
                        ..Profile::new("", name.clone())
                    },
                    &owner,
                );
            }
            self.plain(&template.about, &owner);
        }

        let own = book
            .cast()
            .map(|profile| (profile.name.as_str(), &profile.phrases));
        for (speaker, phrases) in [("anyone", &book.phrases)].into_iter().chain(own) {
            for (phrase, ways) in phrases {
                for words in ways {
                    self.wording(
                        TextKind::Phrase,
                        words,
                        &format!("{{{phrase}}}, said by {speaker}"),
                        &PHRASE_ROLES.map(Name::from),
                    );
                }
            }
        }
    }

    fn scenes(&mut self) {
        let book = self.book;
        for exchange in &book.exchanges {
            self.title(&exchange.name, "an exchange");
            self.plain(&exchange.about, &format!("about {}", exchange.name));
        }
        for conversation in &book.conversations {
            self.title(&conversation.name, "a conversation");
            self.plain(&conversation.about, &format!("about {}", conversation.name));
            for (mode, _) in &conversation.modes {
                self.title(mode, &format!("a mode of {}", conversation.name));
            }
            for beat in &conversation.beats {
                self.wording(
                    TextKind::Choice,
                    &beat.title,
                    &format!("{} > {}", conversation.name, beat.name),
                    &beat.roles,
                );
            }
        }
        // History tells of these by name when they change nothing.
        let reactions = book.reactions.iter().map(|it| (&it.name, &it.act));
        let triggers = book.triggers.iter().map(|it| (&it.name, &it.act));
        for (name, act) in reactions.chain(triggers.filter(|(_, act)| act.effects.is_empty())) {
            if act.retold.is_none() {
                self.title(name, "a reaction or trigger, in history");
            }
        }
        for signal in &book.signals {
            self.title(&signal.name.replace('_', " "), "a signal, in history");
        }

        for (venue, script) in book.scripts() {
            for line in &script.lines {
                let text = self.add(
                    TextKind::Line,
                    &line.source,
                    &venue.title(),
                    Usage::Line(script, line),
                );
                text.id = book.line_id(script, line);
                text.near = Some(line.span);
            }
        }
        for (venue, act, roles) in book.venues() {
            if let Some(retold) = &act.retold {
                self.wording(TextKind::Retold, retold, &venue.title(), roles);
            }
        }
        for past in &book.backstory {
            if let Some(retold) = &past.act.retold {
                let roles = Vec::from_iter(past.roles.iter().map(|(role, _)| role.clone()));
                self.wording(TextKind::Retold, retold, "the backstory", &roles);
            }
        }
    }

    fn reasons(&mut self) {
        let book = self.book;
        let authored = book.influences().map(|rule| (rule, false));
        let of_statuses = book
            .motives
            .goals
            .iter()
            .map(|(_, rule)| (&rule.influence, true));
        for (rule, is_built_in) in authored.chain(of_statuses) {
            if let Some(why) = &rule.why {
                let text = self.wording(TextKind::Why, why, "a reason", &rule.roles);
                (text.near, text.is_built_in) = (Some(rule.span), is_built_in);
            }
        }
        let minds = book.motives.personalities.iter().chain(&book.motives.minds);
        for (id, goal) in minds.flat_map(|(id, mind)| mind.goals.iter().map(move |goal| (id, goal)))
        {
            let text = self.wording(
                TextKind::Why,
                &goal.why,
                &format!("a goal of {id}"),
                &["i", "r"].map(Name::from),
            );
            text.is_built_in = goal.why == english::GOAL;
        }
        for ambition in &book.ambitions {
            self.wording(
                TextKind::Why,
                &ambition.why,
                &format!("the ambition {}", ambition.id),
                &ambition.roles,
            );
        }
    }

    fn storylines(&mut self) {
        for storyline in &self.book.storylines {
            let owner = format!("the storyline {}", storyline.id);
            self.plain(&storyline.title, &owner).near = Some(storyline.span);
            if let Some(retold) = &storyline.retold {
                self.wording(TextKind::Retold, retold, &owner, &storyline.roles);
            }
            for (count, stage) in (1..).zip(&storyline.stages) {
                let owner = format!("{owner} > {}", stage.id);
                if count < storyline.stages.len() {
                    self.plain(&stage.id.replace('_', " "), &owner).near = Some(stage.span);
                }
                if let Some(says) = &stage.says {
                    let roles = storyline
                        .roles
                        .get(..stage.filled())
                        .unwrap_or(&storyline.roles);
                    self.wording(TextKind::Retold, says, &owner, roles);
                }
            }
        }
    }

    fn stories(&mut self) {
        for story in &self.book.stories {
            let owner = format!("the story {}", story.id);
            let tips = story
                .days
                .iter()
                .flat_map(|day| &day.tips)
                .map(|tip| &tip.text);
            let days = story.days.iter().map(|day| &day.title).chain(tips);
            let endings = story.endings.iter().map(|ending| &ending.title);
            for text in [&story.title, &story.about]
                .into_iter()
                .chain(days)
                .chain(endings)
            {
                self.plain(text, &owner);
            }
            for goal in &story.goals {
                let checks = goal.checks.iter().map(|check| &check.text);
                for text in [&goal.title].into_iter().chain(&goal.hint).chain(checks) {
                    self.plain(text, &format!("{owner} > {}", goal.id));
                }
            }
        }
    }

    fn engine(&mut self) {
        for (name, kind) in [
            (SOMEONE, MemberKind::Character),
            (SOMETHING, MemberKind::Item),
        ] {
            let text = self.name(
                Profile {
                    kind,
                    ..Profile::new("", name)
                },
                "the engine",
            );
            (text.id, text.is_built_in) = (format!("engine.{name}").into(), true);
        }
        for message in messages::ALL {
            let text = self.add(
                TextKind::Engine,
                message.english,
                "the engine",
                Usage::Message(message),
            );
            (text.id, text.is_built_in) = (format!("engine.{}", slug(message.name)).into(), true);
        }
    }
}
