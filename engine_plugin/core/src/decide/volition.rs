//! Volitions: how much one character wants each intent toward another.

use crate::{
    Error, Intent, MemberId, Reason, Society,
    eval::{View, fast::Stamp},
    rulebook::{rule::Side, schema::IntentId},
    society::cast::Slot,
};

impl Society {
    /// The decider's volition for each of the world's [`intents`](crate::Rulebook::intents) toward
    /// another. Undirected intents are wanted toward oneself.
    pub fn volitions(&self, decider: MemberId, toward: MemberId) -> Result<Vec<i64>, Error> {
        self.volitions_toward(decider, &[toward])
    }

    /// [`volitions`](Self::volitions) toward several others, one after another.
    #[doc(hidden)]
    pub fn volitions_toward(
        &self,
        decider: MemberId,
        others: &[MemberId],
    ) -> Result<Vec<i64>, Error> {
        let (decider, intents) = (self.slot(decider)?, self.book.intents().len());
        let mut all = vec![0; intents * others.len()];
        self.look(|view| {
            others.iter().enumerate().try_for_each(|(at, &other)| {
                view.volitions(
                    decider,
                    self.slot(other)?,
                    Side::Initiating,
                    &mut all[at * intents..][..intents],
                );
                Ok(())
            })
        })?
        .map(|()| all)
    }

    /// The reasons behind one volition, strongest first. They add up to it exactly.
    pub fn volition_reasons(
        &self,
        decider: MemberId,
        toward: MemberId,
        intent: &Intent,
    ) -> Result<Vec<Reason>, Error> {
        let (pair, intent) = (
            [self.slot(decider)?, self.slot(toward)?],
            self.intent_id(intent)?,
        );
        self.look(|view| view.explain(view.volition_grounds(pair, intent, Side::Initiating)))
    }

    pub(crate) fn intent_id(&self, intent: &Intent) -> Result<IntentId, Error> {
        let found = self
            .book
            .intents()
            .iter()
            .position(|known| (&known.key, known.up) == (&intent.key, intent.up));
        found
            .map(IntentId)
            .ok_or_else(|| Error::unknown("intent", &intent.to_string(), []))
    }
}

/// Everyone's volitions toward everyone on stage, kept current at the cost of what changed.
///
/// It can follow a society through play, undo and reloads, or move to another.
#[derive(Clone, Default)]
pub struct VolitionTable {
    members: Vec<MemberId>,
    stamps: Vec<Option<Stamp>>,
    intents: usize,
    scores: Vec<i64>,
}

impl VolitionTable {
    /// Re-scores the pairs that a change can have reached since the last call, and says how many.
    pub fn update(&mut self, society: &Society) -> Result<usize, Error> {
        let members: Vec<MemberId> = society.on_stage().collect();
        let slots: Vec<Slot> = members
            .iter()
            .filter_map(|&member| society.cast.slot(member))
            .collect();
        let (count, intents) = (members.len(), society.book.intents().len());
        if members != self.members || intents != self.intents {
            *self = Self {
                members,
                stamps: Vec::new(),
                intents,
                scores: vec![0; count * count * intents],
            };
        }
        let stamps: Vec<Option<Stamp>> = slots
            .iter()
            .map(|&slot| Some(society.index.as_ref()?.stamp(slot)))
            .collect();
        let old = std::mem::take(&mut self.stamps);
        let stale: Vec<bool> = (0..count)
            .map(|at| stamps[at].is_none() || old.get(at) != Some(&stamps[at]))
            .collect();
        let solo = society.book.intents().iter().any(|intent| intent.solo);
        let rescored = society.look(|view: View| {
            let mut rescored = 0;
            for (row, &decider) in slots.iter().enumerate() {
                for (column, &other) in slots.iter().enumerate() {
                    if (stale[row] || stale[column]) && (solo || row != column) {
                        let scores =
                            &mut self.scores[(row * count + column) * intents..][..intents];
                        view.volitions(decider, other, Side::Initiating, scores);
                        rescored += 1;
                    } else if stale[row] && row == column {
                        self.scores[(row * count + column) * intents..][..intents].fill(0);
                    }
                }
            }
            rescored
        })?;
        self.stamps = stamps;
        Ok(rescored)
    }

    /// As [`Society::volitions`], if both were on stage at the last update.
    pub fn get(&self, decider: MemberId, toward: MemberId) -> Option<&[i64]> {
        let [row, column] =
            [decider, toward].map(|member| self.members.binary_search(&member).ok());
        Some(&self.scores[(row? * self.members.len() + column?) * self.intents..][..self.intents])
    }
}
