//! Works out from which score an exchange is sure of an outcome, so that most offers need no response.

use crate::{
    Rulebook, Verdict,
    rulebook::{
        exchange::{NodeId, NodeKind},
        rule::Weighted,
    },
};

impl Rulebook {
    /// For an exchange's node, the least score that is sure of an outcome, and the least that can have one.
    pub(super) fn outcome_bounds(&self, id: NodeId) -> (i64, i64) {
        let NodeKind::Exchange(proposal) = &self.node(id).kind else {
            return (0, 0);
        };
        let needs = |gain: i64| {
            self.settings
                .lowest_score
                .map_or(i64::MIN, |lowest| lowest - gain)
        };
        let outcomes = self.outcome_gains(id, [0, 0], true);
        let sure_from = |verdict: Verdict| {
            let sure = outcomes
                .iter()
                .filter(|outcome| outcome.certain && outcome.verdict == Some(verdict));
            sure.map(|outcome| needs(outcome.gain[0]))
                .min()
                .unwrap_or(i64::MAX)
        };
        let possible_from = outcomes.iter().map(|outcome| needs(outcome.gain[1])).min();
        (
            proposal.verdicts().map(sure_from).max().unwrap_or(i64::MAX),
            possible_from.unwrap_or(i64::MAX),
        )
    }

    pub(super) fn outcome_gains(
        &self,
        parent: NodeId,
        gain: [i64; 2],
        certain: bool,
    ) -> Vec<OutcomeGain> {
        let below = |&id: &NodeId| {
            let node = self.node(id);
            let gain =
                node.rules
                    .iter()
                    .fold(gain, |[least, most], Weighted { influence, weight }| {
                        let once = influence.when.free.is_empty() && influence.per.is_none();
                        let full =
                            i64::from(*weight) * if once { 1 } else { influence.capped(i64::MAX) };
                        let empty = if influence.per.is_some() { -full } else { 0 };
                        [least + full.min(empty), most + full.max(empty)]
                    });
            let agrees = self
                .node(parent)
                .verdict
                .is_none_or(|verdict| node.verdict == Some(verdict));
            let certain =
                certain && agrees && node.when.atoms.is_empty() && node.when.free.is_empty();
            match &node.kind {
                NodeKind::Outcome(leaf) => {
                    vec![OutcomeGain {
                        verdict: node.verdict,
                        gain,
                        certain: certain && leaf.because.is_none(),
                    }]
                }
                _ => self.outcome_gains(id, gain, certain),
            }
        };
        self.node(parent).children.iter().flat_map(below).collect()
    }
}

/// The least and most that the rules on the way to an outcome can add.
pub(super) struct OutcomeGain {
    pub verdict: Option<Verdict>,
    gain: [i64; 2],
    /// No condition stands on the way.
    pub certain: bool,
}
