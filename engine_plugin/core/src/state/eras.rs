//! The rules of time that a type had before its world was edited.
//!
//! A fact's own timeline is fitted to new rules when it is loaded. A belief is pieced together
//! afresh each time, so it needs the old rules too.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    ids::Step,
    rulebook::schema::{Drift, FactType, TypeId},
};

/// The rules that held up to a step, from the end of the era before.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Era {
    pub until: Step,
    pub duration: Option<Step>,
    pub drift: Option<Drift>,
}

/// Each type's past eras, oldest first. Nearly always there are none.
#[derive(Clone, Default)]
pub(crate) struct Eras(Arc<BTreeMap<TypeId, Vec<Era>>>);

impl Eras {
    #[inline]
    pub(crate) fn of(&self, kind: &FactType) -> &[Era] {
        self.0.get(&kind.index).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn push(&mut self, kind: &FactType, era: Era) {
        let all = Arc::make_mut(&mut self.0);
        all.entry(kind.index).or_default().push(era);
    }

    /// The step at which a value that is given at `step` runs out. A timer outlasts an edit to the
    /// duration, starts with a new one, and stops when there is none.
    pub(crate) fn expiry(&self, kind: &FactType, step: Step, value: i32) -> Option<Step> {
        if value == kind.default {
            return None;
        }
        let mut since = step;
        let mut expires = None;
        for era in self.of(kind).iter().filter(|era| era.until > step) {
            expires = era
                .duration
                .map(|steps| expires.unwrap_or(since + steps.max(1)));
            if expires.is_some_and(|expires| expires <= era.until) {
                return expires;
            }
            since = era.until;
        }
        let started_now = kind.expiry(since, value)?;
        Some(expires.unwrap_or(started_now))
    }
}
