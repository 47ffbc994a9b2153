//! The language that a society's story is told in.

use bevy::prelude::*;

use crate::society::Running;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Locale>();
}

/// On a society: tells its story in one of the world's [`locales`](cif_core::Rulebook::locales), such as `"fr"`.
///
/// Insert or remove it at any time. From the next [`Gather`](crate::CifSystems::Gather), lines, reasons and
/// retellings are in that language, through any undo, load or reload. So is
/// [`Society::name`](cif_core::Society::name), while a [`Character`](crate::Character) keeps the name that the world
/// gave it. A locale that the world lacks is [refused](crate::RequestRefused), and takes effect if the world gains it.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(LocaleReading)]
pub struct Locale(String);

impl Locale {
    /// The language with this tag.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    /// The tag.
    pub fn id(&self) -> &str {
        &self.0
    }
}

/// The [`Locale`] that was last asked of a society, and the society's generation then.
#[derive(Component, Default)]
pub(crate) struct LocaleReading {
    asked: Option<Locale>,
    generation: u64,
}

pub(crate) fn follow_locale(mut societies: Query<(Option<&Locale>, &mut LocaleReading, Running)>) {
    for (locale, mut reading, mut society) in &mut societies {
        let is_new = reading.asked.as_ref() != locale || society.live.is_added();
        let may_have_reloaded = locale.is_some() && reading.generation != society.live.generation();
        if !is_new && !may_have_reloaded {
            continue;
        }
        *reading = LocaleReading {
            asked: locale.cloned(),
            generation: society.live.generation(),
        };

        let source = society.live.rulebook().locales()[0].id.clone();
        let result = society
            .society_mut()
            .set_locale(locale.map_or(&source, Locale::id));
        if is_new {
            society.outbox.or_refuse(result);
        }
    }
}
