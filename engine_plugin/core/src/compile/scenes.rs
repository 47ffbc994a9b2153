//! Compiles dialogue and other text with tags.

use super::{
    conditions::Usage,
    context::{Conditions, Context, NewRoles},
    field::{Field, Record},
};
use crate::{
    Name,
    rulebook::{
        logic::{Atom, INITIATOR, RESPONDER, Term},
        rule::Act,
        text::{Finds, Form, Part, Script, ScriptLine, TopicQuery},
    },
    syntax::{
        Problem, Span, Text,
        condition::Arg,
        template::{Piece, Topic, TopicKind, parse_template, parse_topic},
    },
};

/// A script being compiled.
#[derive(Default)]
pub(super) struct Draft {
    pub script: Script,
    /// What must hold for every topic outside an `if` to have an answer.
    pub implied: Conditions,
    /// Topics that were given names, until they are first used.
    named: Vec<(Name, Topic)>,
    /// How many roles were in scope when each topic was compiled.
    scopes: Vec<usize>,
    speaker: Option<Term>,
    conditional: bool,
}

impl Context<'_> {
    /// The effects, scene and retelling of a record, and the conditions that its topics imply.
    /// If the first two roles are `paired`, they address each other.
    pub(super) fn act(&mut self, record: Record, paired: bool) -> (Act, Conditions) {
        let effects = self.effects(&record.texts("then"));
        let Draft {
            script, implied, ..
        } = self.scene(record, paired);
        (
            Act {
                effects,
                script,
                retold: self.wording(record.get("retold")),
            },
            implied,
        )
    }

    pub(super) fn scene(&mut self, record: Record, paired: bool) -> Draft {
        let mut draft = Draft::default();
        for (name, source) in record.map("topics") {
            let topic = source.text().and_then(|text| {
                self.problems
                    .check(parse_topic(text, 0..text.as_str().len()))
            });
            draft.named.extend(name.id().zip(topic));
        }
        record
            .list("scene")
            .into_iter()
            .for_each(|line| _ = self.line(line, paired, &mut draft));
        for (name, topic) in draft
            .named
            .iter()
            .filter(|(name, _)| draft.script.topics.iter().all(|used| used.name != *name))
        {
            self.problems.push(Problem::error(
                topic.span,
                format!("no line uses `{{{name}}}`"),
            ));
        }
        draft
    }

    fn line(&mut self, field: Field, paired: bool, draft: &mut Draft) -> Option<()> {
        let (parties, usage) = match field.name() {
            "Narrate" => (0, "Narrate(\"text\")"),
            "Say" => (1, "Say(speaker, Emotion, \"text\")"),
            "SayTo" => (2, "SayTo(speaker, addressee, Emotion, \"text\")"),
            other => return field.unknown("kind of line", other, ["Say", "SayTo", "Narrate"]),
        };
        let values = field.tuple(parties + 1..=parties + 1 + parties.min(1), usage)?;
        let [speaker, addressee] = [0, 1].map(|at| {
            values[..parties]
                .get(at)
                .and_then(|&party| self.party(party))
        });
        let partner = |speaker: Term| {
            Term::Role(if speaker == Term::Role(INITIATOR) {
                RESPONDER
            } else {
                INITIATOR
            })
        };
        let addressee = addressee.or(speaker.filter(|_| paired).map(partner));
        let emotion = values[parties..values.len() - 1]
            .first()
            .and_then(|&emotion| self.emotion(emotion));
        self.say(
            ScriptLine {
                speaker,
                addressee,
                emotion,
                parts: Vec::new(),
            },
            values[values.len() - 1].text()?,
            draft,
        );
        Some(())
    }

    pub(super) fn say(&mut self, line: ScriptLine, text: &Text, draft: &mut Draft) {
        draft.speaker = line.speaker;
        let pieces = self
            .problems
            .check(parse_template(text))
            .unwrap_or_default();
        let parts = self.unindexed(|context| context.parts(&pieces, draft));
        draft.script.lines.push(ScriptLine { parts, ..line });
    }

    pub(super) fn emotion(&self, field: Field) -> Option<Name> {
        let (emotion, known) = (
            Name::from(field.text_or_word()?.as_str()),
            self.book.emotions(),
        );
        match known {
            [] => field.error("this world has no emotions; list them in its manifest, as `emotions: [Happy, Sad]`"),
            _ if known.contains(&emotion) => Some(emotion),
            _ => field.unknown("emotion", &emotion, known.iter().map(Name::as_str)),
        }
    }

    fn parts(&mut self, pieces: &[Piece], draft: &mut Draft) -> Vec<Part> {
        pieces
            .iter()
            .filter_map(|piece| self.part(piece, draft))
            .collect()
    }

    fn part(&mut self, piece: &Piece, draft: &mut Draft) -> Option<Part> {
        Some(match piece {
            Piece::Text(text) => Part::Text(text.clone()),
            Piece::Mention(Arg::Role(word), Form::Name) if self.find(&word.name).is_none() => {
                self.word_tag(&word.name, word.span, draft)?
            }
            Piece::Mention(arg, form) => {
                Part::Mention(self.term(arg, NewRoles::Refuse)?, form.clone())
            }
            Piece::OneOf(options, _) => Part::OneOf(
                options
                    .iter()
                    .map(|option| self.parts(option, draft))
                    .collect(),
            ),
            Piece::Topic(topic) => self.topic(topic.source.as_str().into(), topic, draft)?,
            Piece::If(branches, span) => {
                let was_conditional = std::mem::replace(&mut draft.conditional, true);
                let branches = branches.iter().map(|(when, pieces)| {
                    let (outer, conditions) = (self.roles.len(), self.conjunction(when));
                    let branch = (
                        self.query(outer, conditions, *span),
                        self.parts(pieces, draft),
                    );
                    self.leave(outer);
                    branch
                });
                let part = Part::If(branches.collect());
                draft.conditional = was_conditional;
                part
            }
        })
    }

    /// A tag of one word that is no role: a named topic or a phrase.
    fn word_tag(&mut self, word: &Name, span: Span, draft: &mut Draft) -> Option<Part> {
        if let Some(at) = draft.named.iter().position(|(name, _)| name == word) {
            let (name, topic) = draft.named.remove(at);
            let part = self.topic(name.clone(), &topic, draft);
            draft.named.extend(part.is_some().then_some((name, topic)));
            return part;
        } else if self.book.phrases.contains_key(word) {
            return Some(Part::Phrase(word.clone()));
        }
        let known = self
            .roles
            .iter()
            .map(|role| &role.name)
            .chain(self.book.phrases.keys())
            .chain(draft.named.iter().map(|(name, _)| name));
        self.problems.fail(Problem::unknown(
            span,
            "role, phrase or topic",
            word,
            known.map(Name::as_str),
        ))
    }

    fn topic(&mut self, name: Name, topic: &Topic, draft: &mut Draft) -> Option<Part> {
        let (roles, locals) = (self.roles.len(), self.locals.len());
        let found = self.finds(topic, draft.speaker);
        self.locals.truncate(locals);
        if let Some(role) = self.roles.split_off(roles).first() {
            return self.problems.fail(
                Problem::error(role.span, format!("nothing binds the role `{}`", role.name))
                    .help("write `_` for anyone"),
            );
        }
        let (finds, implied) = found?;
        let said = |(_, span): &(Atom, Span)| {
            self.book.sources.place(*span).text() == self.book.sources.place(topic.span).text()
        };
        if !draft.conditional && !draft.implied.iter().any(said) {
            draft.implied.push((implied, topic.span));
        }
        // Inside an `if` that adds roles, the same words can ask about other people.
        let same = draft
            .script
            .topics
            .iter()
            .zip(&draft.scopes)
            .position(|(known, &scope)| known.name == name && scope <= roles);
        Some(Part::Topic(same.unwrap_or_else(|| {
            draft.script.topics.push(TopicQuery { name, finds });
            draft.scopes.push(roles);
            draft.scopes.len() - 1
        })))
    }

    /// How to find a topic, and the condition under which there is one to find.
    fn finds(
        &mut self,
        Topic { kind, span, .. }: &Topic,
        speaker: Option<Term>,
    ) -> Option<(Finds, Atom)> {
        let outer = self.locals.len();
        match kind {
            TopicKind::Some(roles, when) => {
                let conditions = self.counted(roles, when)?;
                self.check_counted(outer)?;
                let query = self.close_locals(outer, conditions, None, *span);
                Some((
                    Finds::Member((*query).clone(), query.free[0].0),
                    Atom::Exists { query, holds: true },
                ))
            }
            TopicKind::Recall(probe) => {
                let probe = self.probe(probe, Usage::Past, NewRoles::Declare)?;
                let atom = match speaker.filter(|_| probe.test.private) {
                    Some(knower) => Atom::Knows {
                        knower,
                        source: None,
                        probe: probe.clone(),
                        holds: true,
                    },
                    None => Atom::Test {
                        probe: probe.clone(),
                        holds: true,
                    },
                };
                let query = self.close_locals(outer, vec![(atom, *span)], None, *span);
                Some((
                    Finds::Happening(probe, query.free_roles()),
                    Atom::Exists { query, holds: true },
                ))
            }
        }
    }

    /// A `why`, `says` or `retold`: checked here, and kept as written.
    pub(super) fn wording(&mut self, field: Option<Field>) -> Option<Name> {
        self.check_wording(field?.text()?)
    }

    pub(super) fn check_wording(&mut self, text: &Text) -> Option<Name> {
        for piece in self.problems.check(parse_template(text))? {
            match piece {
                Piece::Text(_) => {}
                Piece::Mention(arg, _) => _ = self.term(&arg, NewRoles::Refuse),
                Piece::OneOf(_, span) | Piece::If(_, span) | Piece::Topic(Topic { span, .. }) => {
                    self.problems.push(Problem::error(
                        span,
                        "this text takes names, pronouns and agreement, but no other tags",
                    ));
                }
            }
        }
        Some(text.as_str().into())
    }
}
