//! Fills the tags of one text, by the grammar of its language.

use super::{
    english::persons::Mentions,
    narrator::{Narrator, Value, Values, Who},
    prose::Prose,
};
use crate::{
    rulebook::grammar::{THE_NAME, USUAL_FORM},
    syntax::{
        condition::Arg,
        mention::Form,
        template::{Arm, Dialect, Piece, Subject},
    },
};

/// Builds one text.
pub(super) struct Writer<'a> {
    pub text: Prose<'a>,
    pub narrator: Narrator<'a>,
    mentions: Mentions,
}

impl<'a> Writer<'a> {
    pub(super) fn new(narrator: Narrator<'a>) -> Self {
        Self {
            text: Prose::new(narrator.language, narrator.opens_sentence),
            narrator,
            mentions: Mentions::default(),
        }
    }

    /// A text that takes names, pronouns and agreement, but no other tags.
    pub(super) fn written(mut self, pieces: &[Piece], values: &Values) -> String {
        self.write(pieces, values);
        self.text.into_string()
    }

    /// Adds someone's name or pronoun, or a word that agrees with them.
    pub(super) fn mention(&mut self, who: Who, form: &Form) {
        let narrator = self.narrator;
        let is_letter = matches!(who, Who::Letter(_));
        let who = narrator.referent(who);
        if narrator.language.dialect != Dialect::Declared {
            let word =
                self.mentions
                    .word(&who, form, narrator.parties, self.text.as_str().is_empty());
            return self.text.push_tag(&word);
        }

        let form = match form {
            Form::Omitted => return self.text.push_tag(""),
            Form::Declared(form, _) => form,
            _ => USUAL_FORM,
        };
        let features = narrator.features(&who);
        let words = narrator
            .language
            .form(form, features, who.noun)
            .unwrap_or(THE_NAME);
        let noun = who.noun.filter(|_| features.person == "3");
        let is_unjoined = is_letter || noun.is_some_and(|noun| noun.is_unjoined);
        let push_name = |text: &mut Prose, name: &str| {
            if is_unjoined {
                text.push_unjoined(name)
            } else {
                text.push_tag(name)
            }
        };
        match words.split_once(THE_NAME) {
            // The name is a tag inside the form, so that "à *" can give "au marchand".
            Some((before, after)) => {
                self.text.open_tag();
                self.text.push(before);
                push_name(&mut self.text, &who.name);
                self.text.push(after);
                self.text.close_tag();
            }
            None if noun.is_some_and(|noun| noun.forms.contains_key(form)) => {
                push_name(&mut self.text, &format!("{words}{}", who.numeral));
            }
            None => self.text.push_tag(words),
        }
    }

    /// The words of an agreement that fit someone.
    pub(super) fn agreeing<'t, T>(&self, who: Who, arms: &'t [Arm<T>]) -> Option<&'t T> {
        self.narrator
            .features(&self.narrator.referent(who))
            .pick(arms)
    }

    fn write(&mut self, pieces: &[Piece], values: &Values) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => {
                    let conjugated = self.mentions.conjugated(self.text.as_str(), text);
                    self.text.push(conjugated.as_deref().unwrap_or(text));
                }
                Piece::Capital => self.text.ask_for_capital(),
                Piece::Mention(arg, form) => match self.value(arg, values) {
                    Value::Who(who) => self.mention(who, form),
                    _ if *form == Form::Omitted => self.text.push_tag(""),
                    Value::Words(words) => self.text.push_verbatim(words),
                    Value::Number(number) => self.text.push_tag(&number.to_string()),
                },
                Piece::Agreement(Subject::Named(arg), arms, _) => {
                    let fitting = match self.value(arg, values) {
                        Value::Who(who) => self.agreeing(who, arms),
                        Value::Number(count) => self.narrator.language.pick_counted(arms, count),
                        Value::Words(_) => None,
                    };
                    self.text.open_tag();
                    self.write(fitting.map_or(&[], Vec::as_slice), values);
                    self.text.close_tag();
                }
                _ => {}
            }
        }
    }

    fn value<'v>(&self, arg: &Arg, values: &Values<'v>) -> Value<'v> {
        let found = match arg {
            Arg::Role(role) => values
                .iter()
                .find(|(name, _)| role.name == *name)
                .map(|&(_, value)| value),
            Arg::Member(id) => self.narrator.cast.once_called(&id.name).map(Value::from),
            Arg::Wildcard(_) => None,
        };
        found.unwrap_or(Who::Someone.into())
    }
}
