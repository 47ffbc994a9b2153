//! The language that a story is told in. It is no part of the story, and is not saved.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::State;
use crate::{ids::MemberId, name::Name, rulebook::locale::Locale};

/// A locale, and what it makes of one cast.
#[derive(Clone)]
pub(super) struct Telling {
    locale: Arc<Locale>,
    /// The translated names of members, kept here so that they can be lent out with their numerals.
    names: RedBlackTreeMapSync<MemberId, Name>,
}

impl State {
    /// None for a world in English that is read in English.
    pub(crate) fn locale(&self) -> Option<&Locale> {
        Some(&self.telling.as_ref()?.locale)
    }

    pub(crate) fn set_locale(&mut self, locale: Option<Arc<Locale>>) {
        self.telling = locale.map(|locale| Telling {
            locale,
            names: RedBlackTreeMapSync::default(),
        });
        if self.telling.is_some() {
            let cast = self.cast.clone();
            let present = cast.present().map(|(_, member)| member.id);
            present
                .chain(cast.departed.keys().copied())
                .for_each(|member| self.translate_name(member));
        }
    }

    /// Call it whenever a member gets a name.
    pub(super) fn translate_name(&mut self, member: MemberId) {
        let (Some(telling), Some(profile)) = (&mut self.telling, self.cast.profile(member)) else {
            return;
        };
        match telling
            .locale
            .noun(&profile.id, &profile.name, &profile.pronouns)
        {
            Some((noun, numeral)) => telling
                .names
                .insert_mut(member, format!("{}{numeral}", noun.name).into()),
            None => _ = telling.names.remove_mut(&member),
        }
    }

    pub(crate) fn name(&self, member: MemberId) -> &str {
        let translated = self
            .telling
            .as_ref()
            .and_then(|telling| telling.names.get(&member));
        translated.map_or_else(|| self.cast.name(member), Name::as_str)
    }
}
