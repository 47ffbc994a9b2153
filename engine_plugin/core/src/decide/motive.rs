//! Needs and goals as reasons to want an intent.

use super::reason::{Ground, Source};
use crate::{
    MemberId, Society,
    eval::{Binding, View},
    rulebook::{
        motive::{AuthoredGoal, Combine, Mind, Need},
        schema::IntentId,
    },
    society::cast::Slot,
};

/// All of a character's goals for one intent, combined in their own way.
pub(crate) struct Motive<'a> {
    pub intent: IntentId,
    pub weight: i64,
    /// They add up to the weight.
    pub grounds: Vec<Ground<'a>>,
}

/// A need's urge runs to 100, and a strong rule weighs about 10.
const URGE_PER_WEIGHT: i64 = 10;

impl Society {
    /// How pressing a need is, from 0 to 100: the size of its intensity times its level.
    pub(crate) fn urge(&self, member: MemberId, need: &Need) -> i64 {
        i64::from(self.value(need.intensity, member, member).abs())
            * i64::from(self.value(need.level, member, member))
            / 100
    }

    /// How pressing each of a character's needs is, from 0 to 100, under the id of its type.
    pub fn urges(&self, member: MemberId) -> impl Iterator<Item = (&str, i64)> {
        self.book.motives.needs.iter().map(move |need| {
            (
                self.book.schema[need.level].id.as_str(),
                self.urge(member, need),
            )
        })
    }

    pub(crate) fn mind(&self, member: MemberId) -> Option<&Mind> {
        self.book.motives.mind(self.profile(member)?)
    }

    /// Whether a goal concerns `other` and has yet to be reached with them.
    pub(crate) fn pursues(&self, member: MemberId, goal: &AuthoredGoal, other: MemberId) -> bool {
        let intent = &self.book.intents()[goal.intent.0];
        let kind = &self.book.schema[intent.of];
        let concerns = goal.toward.is_none_or(|toward| {
            self.cast.id(Binding::EMPTY.resolve(toward, &self.cast)) == Some(other)
        });
        concerns
            && intent.solo == (member == other)
            && self.value(intent.of, member, other) != if intent.up { kind.max } else { kind.min }
    }
}

impl<'a> View<'a> {
    pub(crate) fn motives(&self, decider: Slot, other: Slot) -> Vec<Motive<'a>> {
        let (society, motives) = (self.society, &self.book.motives);
        let [me, them] = [decider, other].map(|slot| society.cast.members[usize::from(slot)].id);
        let fits = |intent: IntentId| self.book.intents()[intent.0].solo == (decider == other);
        let mind = society.mind(me);

        let mut all: Vec<(IntentId, Ground)> = Vec::new();
        for (intent, rule) in motives.goals.iter().filter(|(intent, _)| fits(*intent)) {
            all.extend(
                self.grounds(std::slice::from_ref(rule), &Binding::of([decider, other]))
                    .into_iter()
                    .map(|ground| (*intent, ground)),
            );
        }
        for need in &motives.needs {
            let weight = society.urge(me, need) / URGE_PER_WEIGHT;
            let text = || {
                format!(
                    "{} needs {}",
                    society.name(me),
                    self.book.schema[need.level].title.to_lowercase()
                )
            };
            let wants = need
                .wants
                .iter()
                .filter(|&&intent| weight != 0 && fits(intent));
            all.extend(wants.map(|&intent| {
                (
                    intent,
                    Ground {
                        weight,
                        source: Source::Text(text()),
                    },
                )
            }));
        }
        for goal in mind
            .iter()
            .flat_map(|mind| &mind.goals)
            .filter(|goal| society.pursues(me, goal, them))
        {
            let text = society.word(&goal.why, &[("i".into(), me), ("r".into(), them)]);
            all.push((
                goal.intent,
                Ground {
                    weight: goal.weight.into(),
                    source: Source::Text(text),
                },
            ));
        }

        all.sort_by_key(|(intent, ground)| (*intent, -ground.weight));
        let combine = mind.map_or(Combine::Sum, |mind| mind.combine);
        all.chunk_by(|a, b| a.0 == b.0)
            .map(|same| {
                combined(
                    same[0].0,
                    same.iter().map(|(_, ground)| ground.clone()).collect(),
                    combine,
                )
            })
            .collect()
    }
}

/// `grounds` come strongest first.
fn combined(intent: IntentId, mut grounds: Vec<Ground>, combine: Combine) -> Motive {
    match combine {
        Combine::Sum => {}
        Combine::Max => grounds.truncate(1),
        Combine::Mean => {
            // Dividing the running sum shares out the rounding, so the parts add up to the mean.
            let (count, mut sum) = (grounds.len() as i64, 0);
            for ground in &mut grounds {
                let before = sum / count;
                sum += ground.weight;
                ground.weight = sum / count - before;
            }
            grounds.retain(|ground| ground.weight != 0);
        }
    }
    Motive {
        intent,
        weight: grounds.iter().map(|ground| ground.weight).sum(),
        grounds,
    }
}
