//! How things came to be, and what came of them.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use super::Society;
use crate::{
    error::Error,
    ids::MemberId,
    rulebook::{cause::Basis, schema::FactType},
    state::{
        State, belief::owners, cast::Slot, history::Happening, link::Link, listing::Fact,
        memory::Memory,
    },
    wording::retell,
};

/// A happening to trace, back with [`Society::causes`] or on with [`Society::consequences`].
///
/// ```
/// # use cif_core::*;
/// # fn ask(society: &Society, refusal: &Happening, maya: MemberId) -> Result<(), Error> {
/// for found in society.causes(&Inquiry::new(refusal.id).as_known_by(maya))? {
///     println!("{}, because {}", society.retell(&found.effect), society.retell(&found.cause));
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Inquiry {
    happening: i64,
    viewer: Option<MemberId>,
    depth: usize,
}

impl Inquiry {
    /// Follows every link, in truth, from the happening with this id.
    pub fn new(happening: i64) -> Self {
        Self {
            happening,
            viewer: None,
            depth: usize::MAX,
        }
    }

    /// Follows only the links between happenings that one character knows of, as they know them.
    #[must_use]
    pub fn as_known_by(self, viewer: MemberId) -> Self {
        Self {
            viewer: Some(viewer),
            ..self
        }
    }

    /// Goes no more than this many links away.
    #[must_use]
    pub fn within(self, depth: usize) -> Self {
        Self { depth, ..self }
    }
}

/// That one happening led to another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Connection {
    /// The earlier one.
    pub cause: Arc<Happening>,
    /// The later one.
    pub effect: Arc<Happening>,
    /// How.
    pub basis: Basis,
    /// For a motive or a response, the reason through which: a sentence without its full stop.
    pub reason: Option<String>,
}

/// Causes. A world keeps them only if it [says so](crate::Rulebook::keeps_causes).
impl Society {
    /// The happening with this id, unless it is beyond the horizon.
    pub fn happening(&self, id: i64) -> Option<&Arc<Happening>> {
        self.state().history.get(id)
    }

    /// Each link on the way back from a happening, to the backstory or the horizon. The latest effect comes
    /// first, with its causes in order of [`Basis`].
    pub fn causes(&self, inquiry: &Inquiry) -> Result<Vec<Connection>, Error> {
        let inquirer = self.inquirer(inquiry)?;
        let mut all = Vec::new();
        let mut depths = BTreeMap::from([(inquiry.happening, 0)]);
        while let Some((id, depth)) = depths.pop_last() {
            let Some(effect) = self.happening(id).filter(|_| depth < inquiry.depth) else {
                continue;
            };
            for found in effect
                .links
                .iter()
                .filter_map(|link| inquirer.connect(effect, link))
            {
                let known = depths.entry(found.cause.id).or_insert(usize::MAX);
                *known = (depth + 1).min(*known);
                all.push(found);
            }
        }
        Ok(all)
    }

    /// Each link on the way on from a happening, the earliest effect first.
    pub fn consequences(&self, inquiry: &Inquiry) -> Result<Vec<Connection>, Error> {
        let inquirer = self.inquirer(inquiry)?;
        let mut all = Vec::new();
        let mut depths = BTreeMap::from([(inquiry.happening, 0)]);
        for effect in self.history().skip_while(|it| it.id <= inquiry.happening) {
            for link in &effect.links {
                if let Some(&depth) = depths
                    .get(&link.happening)
                    .filter(|&&depth| depth < inquiry.depth)
                    && let Some(found) = inquirer.connect(effect, link)
                {
                    let known = depths.entry(effect.id).or_insert(usize::MAX);
                    *known = (depth + 1).min(*known);
                    all.push(found);
                }
            }
        }
        Ok(all)
    }

    /// The happenings that made a fact what it is, newest first: the last to write a flag, or each that moved
    /// a number. For a `viewer`, they are those that they know of, and for another's secret, those in which they
    /// saw or were told of it, true or not.
    pub fn origins(
        &self,
        fact: &Fact,
        viewer: Option<MemberId>,
    ) -> Result<Vec<Arc<Happening>>, Error> {
        let state = self.state();
        let kind = state.book.fact_type(&fact.kind.key, fact.kind.places())?;
        let pair = state.cast.pair_for(kind, fact.first, fact.second)?;
        let members = pair.map(|slot| state.cast[slot].id);
        let inquirer = Inquirer::new(state, viewer)?;

        let most = if kind.flag { 1 } else { usize::MAX };
        if let Some(viewer) = inquirer
            .viewer
            .filter(|&viewer| kind.private && owners(kind, pair).all(|owner| owner != viewer))
        {
            return Ok(inquirer
                .tidings(viewer, kind, members)
                .into_iter()
                .take(most)
                .collect());
        }
        let writers = self
            .history()
            .rev()
            .filter(|it| it.changes.iter().any(|change| change.wrote(kind, members)));
        // The backstory's word on a flag may have been undone beyond the horizon.
        let is_untouched = state.reading(kind.index, pair).track.authored;
        let writers = writers
            .filter(|it| it.id >= 0 || !kind.flag || is_untouched || state.history.is_whole());
        Ok(writers
            .take(most)
            .filter_map(|it| inquirer.known(it))
            .cloned()
            .collect())
    }

    /// What a character was after, if they played a happening for an ambition: a sentence without its full stop.
    pub fn ambition_behind(&self, happening: &Happening) -> Option<String> {
        retell::ambition(self.state(), happening)
    }

    fn inquirer(&self, inquiry: &Inquiry) -> Result<Inquirer<'_>, Error> {
        let id = inquiry.happening;
        if self.happening(id).is_none() {
            let is_forgotten =
                (0..self.state().history.next_id).contains(&id) && !self.state().history.is_whole();
            let perhaps = if is_forgotten {
                ", which may have passed the horizon"
            } else {
                ""
            };
            return Err(Error::Invalid(format!(
                "history has no happening {id}{perhaps}"
            )));
        }
        let inquirer = Inquirer::new(self.state(), inquiry.viewer)?;
        match (
            inquiry.viewer,
            self.happening(id).and_then(|it| inquirer.known(it)),
        ) {
            (Some(viewer), None) => Err(Error::Invalid(format!(
                "{} knows nothing of happening {id}",
                self.name(viewer)
            ))),
            _ => Ok(inquirer),
        }
    }
}

/// Whoever asks. With no viewer, they know everything.
struct Inquirer<'a> {
    state: &'a State,
    viewer: Option<Slot>,
}

impl<'a> Inquirer<'a> {
    fn new(state: &'a State, viewer: Option<MemberId>) -> Result<Self, Error> {
        let viewer = viewer
            .map(|viewer| state.cast.require(viewer))
            .transpose()?;
        Ok(Self { state, viewer })
    }

    fn known(&self, happening: &'a Arc<Happening>) -> Option<&'a Arc<Happening>> {
        match self.viewer {
            Some(viewer) => self.state.known_part(viewer, happening),
            None => Some(happening),
        }
    }

    /// A link, if they know of both its ends. They can't tell a reason that rests on secrets.
    fn connect(&self, effect: &'a Arc<Happening>, link: &Link) -> Option<Connection> {
        let book = &self.state.book;
        let is_secret = || {
            let rule = link.rule.as_ref().and_then(|cited| cited.influence(book));
            rule.is_some_and(|rule| rule.when.atoms.iter().any(|atom| atom.reads_secrets(book)))
        };
        Some(Connection {
            cause: self.known(self.state.history.get(link.happening)?)?.clone(),
            effect: self.known(effect)?.clone(),
            basis: link.basis,
            reason: retell::reason(self.state, link)
                .filter(|_| self.viewer.is_none() || !is_secret()),
        })
    }

    /// The happenings in which a viewer learnt of a fact, newest first. One that history lacks is as they
    /// remember it.
    fn tidings(
        &self,
        viewer: Slot,
        kind: &FactType,
        members: [MemberId; 2],
    ) -> Vec<Arc<Happening>> {
        let state = self.state;
        let mut memories = Vec::from_iter(state.memories.of(viewer));
        memories.retain(|memory| {
            memory
                .happening
                .changes
                .iter()
                .any(|change| change.wrote(kind, members))
        });
        memories.sort_by_key(|memory| Reverse(memory.happening.id));
        let tiding = |memory: &Memory| {
            let learnt = state
                .learnt_in(viewer, memory)
                .and_then(|id| self.known(state.history.get(id)?));
            learnt.unwrap_or(&memory.happening).clone()
        };
        memories.into_iter().map(tiding).collect()
    }
}
