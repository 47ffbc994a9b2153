//! Compiles dialogue and other text with tags.

use super::{
    agreement,
    context::{Context, NewRoles, Phase},
    effects::Origin,
    emissions::Channel,
    field::Field,
    queries::Conditions,
    record::Record,
    topics::Demand,
};
use crate::{
    diagnostic::Problem,
    language::dialogue::LINE,
    name::Name,
    rulebook::{
        logic::{Argument, INITIATOR, RESPONDER},
        rule::Act,
        text::{Part, Script, ScriptLine},
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{
        Text,
        condition::{Arg, Emission},
        lexer::Word,
        mention::Form,
        template::{
            Amount, Branch, Piece, Subject, Topic, TopicKind, flattened, parse_template,
            parse_topic,
        },
    },
};

/// A script being compiled.
#[derive(Default)]
pub(super) struct Draft {
    pub script: Script,
    /// What must hold for every topic outside an `if` to have an answer.
    pub implied: Conditions,
    /// Whose answer to which topic each of those conditions asks for.
    pub demands: Vec<Demand>,
    /// The topics that were given names.
    pub named: Vec<(Name, Topic)>,
    /// How many roles were in scope when each of the script's topics was compiled.
    pub scopes: Vec<usize>,
    /// Where each of them was first written.
    pub topic_spans: Vec<Span>,
    /// Who says the line being compiled.
    pub speaker: Option<Argument>,
    /// Whether the part being compiled is inside an `if`.
    pub conditional: bool,
    /// Whether it is one of several wordings.
    pub optional: bool,
}

/// Whom a `Say` is said to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Addressing {
    /// The first two roles address each other.
    Paired,
    /// Nobody in particular.
    Unpaired,
}

impl Context<'_> {
    /// The effects, scene and retelling of a record, and the conditions that its
    /// topics imply.
    pub(super) fn act(&mut self, record: Record, addressing: Addressing) -> (Act, Conditions) {
        let retold = record.get("retold").and_then(Field::text);
        let (effects, retold) = self.retold_effects(&record.texts("then"), retold, Origin::Play);
        let draft = match record.get("scenes").and(record.get("topics")) {
            Some(topics) => topics
                .error("each of `scenes` has its own `topics`; move these there")
                .unwrap_or_default(),
            None => self.scene(record, addressing),
        };
        let act = Act {
            effects,
            script: draft.script,
            variants: self.variants(record, addressing),
            retold,
        };
        (act, draft.implied)
    }

    /// The `scene` and `topics` of a record.
    pub(super) fn scene(&mut self, record: Record, addressing: Addressing) -> Draft {
        self.script(record, &record.list("scene"), addressing)
    }

    /// Lines, which share the `topics` of a record.
    pub(super) fn script(
        &mut self,
        record: Record,
        lines: &[Field],
        addressing: Addressing,
    ) -> Draft {
        let mut draft = Draft::default();
        for (name, source) in record.map("topics") {
            let topic = source.text().and_then(|text| {
                let whole = 0..text.as_str().len();
                self.problems.check(parse_topic(text, whole))
            });
            if let Some(named) = name.id().zip(topic) {
                draft.named.push(named);
            }
        }

        for &line in lines {
            self.line(line, addressing, &mut draft);
        }

        for (name, topic) in &draft.named {
            if draft.script.topics.iter().all(|used| used.name != *name) {
                let message = format!("no line uses `{{{name}}}`");
                self.problems.push(Problem::error(topic.span, message));
            }
        }
        draft
    }

    /// A line names up to two parties, then perhaps an emotion, then its text.
    fn line(&mut self, field: Field, addressing: Addressing, draft: &mut Draft) -> Option<()> {
        let values = match field.name() {
            "Narrate" => field.tuple(1..=1, "Narrate(\"text\")")?,
            "Say" => field.tuple(2..=3, "Say(speaker, Emotion, \"text\")")?,
            "SayTo" => field.tuple(3..=4, "SayTo(speaker, addressee, Emotion, \"text\")")?,
            other => return field.unknown("kind of line", other, LINE.words()),
        };
        let party_count = match field.name() {
            "Narrate" => 0,
            "Say" => 1,
            _ => 2,
        };
        let (text, before_text) = values.split_last()?;
        let (parties, emotion) = before_text.split_at(party_count);

        let speaker = parties.first().and_then(|&party| self.party(party));
        let mut addressee = parties.get(1).and_then(|&party| self.party(party));
        if addressee.is_none() && addressing == Addressing::Paired {
            addressee = speaker.map(partner);
        }

        let emotion = emotion.first().and_then(|&emotion| self.emotion(emotion));
        let line = ScriptLine {
            addressee,
            emotion,
            ..self.spoken(speaker, text.text()?, field.span(), draft)
        };
        draft.script.lines.push(line);
        Some(())
    }

    /// A line of a script, which is said to nobody and with no emotion.
    pub(super) fn spoken(
        &mut self,
        speaker: Option<Argument>,
        text: &Text,
        span: Span,
        draft: &mut Draft,
    ) -> ScriptLine {
        draft.speaker = speaker;
        if draft.script.lines.is_empty() {
            draft.script.roles = self.role_names();
        }
        let pieces = self.pieces(text).unwrap_or_default();
        ScriptLine {
            speaker,
            addressee: None,
            emotion: None,
            parts: self.parts(&pieces, draft),
            source: text.as_str().into(),
            number: match self.phase {
                Phase::World { numbered_lines, .. } => {
                    numbered_lines.replace(numbered_lines.get() + 1)
                }
                Phase::RunTime => 0,
            },
            span,
        }
    }

    /// Parses a text in the world's own language.
    fn pieces(&self, text: &Text) -> Option<Vec<Piece>> {
        let language = &self.book.language;
        let pieces = self
            .problems
            .check(parse_template(text, language.dialect))?;
        for problem in agreement::check(language, &pieces, |_| false) {
            self.problems.push(problem);
        }
        Some(pieces)
    }

    pub(super) fn emotion(&self, field: Field) -> Option<Name> {
        let emotion = Name::from(field.text_or_word()?.as_str());
        let known = &self.book.settings.emotions;

        if known.is_empty() {
            return field.error(
                "this world has no emotions; list them in its manifest, \
                 as `emotions: [Happy, Sad]`",
            );
        }
        if !known.contains(&emotion) {
            return field.unknown("emotion", &emotion, known.iter().map(Name::as_str));
        }
        Some(emotion)
    }

    fn parts(&mut self, pieces: &[Piece], draft: &mut Draft) -> Vec<Part> {
        pieces
            .iter()
            .filter_map(|piece| self.part(piece, draft))
            .collect()
    }

    fn part(&mut self, piece: &Piece, draft: &mut Draft) -> Option<Part> {
        match piece {
            Piece::Text(text) => Some(Part::Text(text.clone())),
            Piece::Capital => Some(Part::Capital),
            Piece::Mention(Arg::Role(word), Form::Name) if self.find(&word.name).is_none() => {
                self.word_tag(word, draft)
            }
            Piece::Mention(arg, form) => {
                self.about(arg, draft, |term| Part::Mention(term, form.clone()))
            }
            Piece::OneOf(options, _) => {
                let was_optional = std::mem::replace(&mut draft.optional, true);
                let options = options.iter().map(|option| self.parts(option, draft));
                let part = Part::OneOf(options.collect());
                draft.optional = was_optional;
                Some(part)
            }
            Piece::Topic(topic) => self.topic(topic.source.as_str().into(), topic, draft),
            Piece::If(branches, span) => Some(self.conditional(branches, *span, draft)),
            Piece::Number(number) => self.amount(&number.quantity, number.span).map(Part::Number),
            Piece::Agreement(subject, arms, _) => {
                let was_optional = std::mem::replace(&mut draft.optional, true);
                let arms = arms
                    .iter()
                    .map(|arm| arm.giving(self.parts(&arm.then, draft)))
                    .collect();
                draft.optional = was_optional;
                match subject {
                    Subject::Named(arg) => {
                        self.about(arg, draft, |term| Part::Agreeing(term, arms))
                    }
                    Subject::Amount(it) => {
                        Some(Part::Counted(self.amount(&it.quantity, it.span)?, arms))
                    }
                }
            }
            Piece::Cue(cue) => {
                let compiled = self.emission(cue, Channel::Cue);
                self.problems.recorder.written(cue.signal.span);
                compiled.map(Part::Cue)
            }
        }
    }

    /// A part about a role, a member, or whomever a named topic finds.
    fn about(
        &mut self,
        arg: &Arg,
        draft: &mut Draft,
        part: impl FnOnce(Argument) -> Part,
    ) -> Option<Part> {
        let is_some = |(name, topic): &(Name, Topic), word: &Word| {
            *name == word.name && matches!(topic.kind, TopicKind::Some(..))
        };
        match arg {
            Arg::Role(word)
                if self.find(&word.name).is_none()
                    && draft.named.iter().any(|it| is_some(it, word)) =>
            {
                let Part::Topic(topic) = self.word_tag(word, draft)? else {
                    return None;
                };
                draft.script.about(topic, part)
            }
            _ => self.term(arg, NewRoles::Refuse).map(part),
        }
    }

    /// An `if` tag. The roles that a branch's conditions add are its own.
    fn conditional(&mut self, branches: &[Branch], span: Span, draft: &mut Draft) -> Part {
        let was_conditional = draft.conditional;
        draft.conditional = true;

        let mut compiled = Vec::with_capacity(branches.len());
        for Branch {
            when, then: pieces, ..
        } in branches
        {
            let outer = self.roles.len();
            let conditions = self.conjunction(when);
            let query = self.query(outer, conditions, span);
            let parts = self.parts(pieces, draft);
            self.leave(outer);
            compiled.push((query, parts));
        }

        draft.conditional = was_conditional;
        Part::If(compiled)
    }

    /// A tag of one word that is no role: a named topic or a phrase.
    fn word_tag(&mut self, tag: &Word, draft: &mut Draft) -> Option<Part> {
        let word = &tag.name;
        if let Some(at) = draft.named.iter().position(|(name, _)| name == word) {
            // A topic with a mistake is not put back, or it would also be
            // reported as unused.
            let (name, topic) = draft.named.remove(at);
            let part = self.topic(name.clone(), &topic, draft)?;
            draft.named.push((name, topic));
            return Some(part);
        }
        if self.book.phrases.contains_key(word) {
            self.problems.recorder.read(tag, SymbolKind::Phrase);
            return Some(Part::Phrase(word.clone()));
        }

        if word == "step" || self.named_quantity(word).is_some() {
            let problem = Problem::error(tag.span, format!("`{word}` is a number"));
            return self
                .problems
                .fail(problem.help(format!("write `{{= {word}}}`")));
        }
        let roles = self.roles.iter().map(|role| &role.name);
        let topics = draft.named.iter().map(|(name, _)| name);
        let known = roles
            .chain(self.book.phrases.keys())
            .chain(topics)
            .map(Name::as_str);
        self.problems.fail(Problem::unknown(
            tag.span,
            "role, phrase or topic",
            word,
            known,
        ))
    }

    /// A `why`, `says` or `retold`: checked here, and kept as written.
    pub(super) fn wording(&mut self, field: Option<Field>) -> Option<Name> {
        self.check_wording(field?.text()?)
    }

    pub(super) fn check_wording(&mut self, text: &Text) -> Option<Name> {
        for piece in flattened(&self.pieces(text)?) {
            match piece {
                Piece::Mention(arg, _) | Piece::Agreement(Subject::Named(arg), ..) => {
                    self.term(arg, NewRoles::Refuse);
                }
                _ => {
                    if let Some(problem) = misplaced_in_wording(piece) {
                        self.problems.push(problem);
                    }
                }
            }
        }

        let wording = Name::from(text.as_str());
        if let Phase::World { wordings, .. } = self.phase {
            wordings.borrow_mut().note(wording.clone());
        }
        Some(wording)
    }
}

/// The error for a tag that only dialogue may have.
pub(crate) fn misplaced_in_wording(piece: &Piece) -> Option<Problem> {
    let span = match piece {
        Piece::Text(_)
        | Piece::Capital
        | Piece::Mention(..)
        | Piece::Agreement(Subject::Named(_), ..) => {
            return None;
        }
        Piece::OneOf(_, span)
        | Piece::If(_, span)
        | Piece::Topic(Topic { span, .. })
        | Piece::Number(Amount { span, .. })
        | Piece::Agreement(Subject::Amount(_), _, span)
        | Piece::Cue(Emission { span, .. }) => *span,
    };
    Some(Problem::error(
        span,
        "this text takes names, pronouns and agreement, but no other tags",
    ))
}

/// Whom someone faces by default: the initiator faces the responder, and anyone
/// else faces the initiator.
pub(super) fn partner(term: Argument) -> Argument {
    if term == Argument::Role(INITIATOR) {
        Argument::Role(RESPONDER)
    } else {
        Argument::Role(INITIATOR)
    }
}
