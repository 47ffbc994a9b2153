//! What a character does when left to themselves.

use crate::{
    Conversation, Error, MemberId, Move, Name, Offer, Operation, Society,
    eval::{Binding, View},
    rulebook::{
        logic::{Effect, Role, Term},
        motive::Focus,
        schema::TypeId,
    },
    society::{Purpose, cast::Slot},
};

/// Something that a character has decided to start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Initiative {
    /// An exchange, for [`Society::play`].
    Exchange(Move),
    /// A conversation, for [`Society::begin`].
    #[non_exhaustive]
    Conversation {
        /// Its name.
        name: Name,
        /// Who takes each part.
        participants: Vec<MemberId>,
    },
}

impl Focus {
    /// Turns scores into chances. Nothing that scores 0 or less has any.
    pub(crate) fn chances(self, scores: &[i64]) -> Vec<u64> {
        let best = scores.iter().copied().max().unwrap_or(0);
        let chance = |&score: &i64| match self {
            _ if score <= 0 => 0,
            Self::Even => 1,
            Self::Proportional => score as u64,
            Self::Keen => (score as u64).saturating_mul(score as u64),
            Self::Strongest => u64::from(score == best),
        };
        scores.iter().map(chance).collect()
    }
}

impl Society {
    /// One exchange between two of those on stage, drawn in proportion to volition. If nobody
    /// wants anything, the least unwanted; `None` if nothing is on offer.
    pub fn draw_move(&self) -> Result<Option<Move>, Error> {
        let cast: Vec<MemberId> = self.on_stage().collect();
        // A large cast's offers would not fit in memory, so draw an initiator's share and then look again.
        let mut shares = Vec::new();
        for &initiator in &cast {
            let offers = self.offers_to_all(initiator, &cast)?;
            let scores = || offers.iter().map(Offer::score);
            shares.push((
                scores().fold(0, |sum: u64, score| sum.saturating_add(score.max(0) as u64)),
                scores().max(),
            ));
        }
        let total = shares
            .iter()
            .fold(0, |sum: u64, &(share, _)| sum.saturating_add(share));
        let (mut left, best) = (
            self.draw(Purpose::Move, 0, total),
            shares.iter().filter_map(|&(_, best)| best).max(),
        );
        let mut falls_in = |chance: u64| left.checked_sub(chance).map(|rest| left = rest).is_none();
        let drawn = shares.iter().position(|&(share, most)| {
            if total > 0 {
                falls_in(share)
            } else {
                most == best
            }
        });
        let offers = drawn.map_or(Ok(Vec::new()), |at| self.offers_to_all(cast[at], &cast))?;
        let is_drawn = |offer: &&Offer| {
            if total > 0 {
                falls_in(offer.score().max(0) as u64)
            } else {
                Some(offer.score()) == best
            }
        };
        Ok(offers.iter().find(is_drawn).map(Offer::to_move))
    }

    fn offers_to_all(
        &self,
        initiator: MemberId,
        responders: &[MemberId],
    ) -> Result<Vec<Offer<'_>>, Error> {
        let each = responders
            .iter()
            .map(|&responder| self.offers(initiator, responder));
        Ok(each.collect::<Result<Vec<Vec<Offer>>, Error>>()?.concat())
    }

    /// What a character would start now, alone or with those within `reach`, by seeded draw.
    ///
    /// Their pace decides whether they start anything. They then draw a goal, and a part in a
    /// conversation that serves it; failing that, an exchange that they want.
    pub fn initiative(
        &self,
        member: MemberId,
        reach: &[MemberId],
    ) -> Result<Option<Initiative>, Error> {
        let (slot, salt, motives) = (self.slot(member)?, u64::from(member.0), &self.book.motives);
        let keen = motives.pace.is_none_or(|pace| {
            (self.draw(Purpose::Pace, salt, 100) as i64) < self.pace(member, pace)
        });
        if !keen || !self.is_free(member) {
            return Ok(None);
        }
        let mut others: Vec<MemberId> = reach
            .iter()
            .copied()
            .filter(|&other| other != member && self.is_free(other))
            .collect();
        others.sort_unstable();
        others.dedup();
        let focus = self.mind(member).map(|mind| mind.focus).unwrap_or_default();
        let slots: Vec<Slot> = others
            .iter()
            .filter_map(|&other| self.cast.slot(other))
            .collect();
        if let Some(conversation) = self.look(|view| view.choose_part(slot, &slots, focus))? {
            return Ok(Some(conversation));
        }
        others.push(member);
        let offers = self.offers_to_all(member, &others)?;
        let scores: Vec<i64> = offers.iter().map(|offer| offer.score()).collect();
        let drawn = self.pick_weighted(Purpose::Move, salt + 1, &focus.chances(&scores));
        Ok(drawn.map(|at| Initiative::Exchange(offers[at].to_move())))
    }

    /// The chance in 100 of starting something. It follows the signed intensity, so that a loner
    /// speaks up less than someone who is indifferent.
    fn pace(&self, member: MemberId, need: usize) -> i64 {
        let need = &self.book.motives.needs[need];
        let [intensity, level] =
            [need.intensity, need.level].map(|of| i64::from(self.value(of, member, member)));
        ((100 + intensity) * level / 200).max(5)
    }

    /// How much a character wants each part in a conversation, in the order of its participants.
    pub fn part_scores(&self, member: MemberId, conversation: &str) -> Result<Vec<i64>, Error> {
        let (slot, conversation) = (self.slot(member)?, self.book.conversation(conversation)?);
        self.look(|view| {
            (0..conversation.participants.len())
                .map(|part| view.part_score(slot, conversation, part as Role))
                .collect()
        })
    }
}

/// How far some effects would bring down one number of whoever fills `role`.
pub(crate) fn relief(effects: &[Effect], role: Role, level: TypeId) -> i64 {
    let relief = |effect: &Effect| match *effect {
        Effect::Write {
            of,
            args: [Term::Role(who), _],
            operation: Operation::Add(amount),
        } if of == level && who == role => -i64::from(amount),
        _ => 0,
    };
    effects.iter().map(relief).sum()
}

impl View<'_> {
    /// What some effects are worth to a member in `role`: for each need and each authored goal,
    /// how far they serve it times how pressing it is.
    pub(crate) fn worth(&self, member: MemberId, role: Role, effects: &[Effect]) -> Vec<i64> {
        let society = self.society;
        let needs = self
            .book
            .motives
            .needs
            .iter()
            .map(|need| relief(effects, role, need.level) * society.urge(member, need));
        let goals = society
            .mind(member)
            .into_iter()
            .flat_map(|mind| &mind.goals)
            .map(|goal| {
                let intent = &self.book.intents()[goal.intent.0];
                let serves = |effect: &Effect| match *effect {
                    Effect::Write {
                        of,
                        args,
                        operation,
                    } if of == intent.of && args.contains(&Term::Role(role)) => {
                        matches!(operation, Operation::Set(1..) | Operation::Add(1..)) == intent.up
                    }
                    _ => false,
                };
                let open = effects.iter().any(serves)
                    && society
                        .on_stage()
                        .any(|other| society.pursues(member, goal, other));
                if open {
                    100 * i64::from(goal.weight)
                } else {
                    0
                }
            });
        needs.chain(goals).collect()
    }

    fn part_worth(&self, member: MemberId, conversation: &Conversation, part: Role) -> Vec<i64> {
        let acts = conversation
            .beats
            .iter()
            .map(|beat| &beat.act)
            .chain(&conversation.completion);
        self.worth(
            member,
            part,
            &acts
                .flat_map(|act| act.effects.iter().cloned())
                .collect::<Vec<Effect>>(),
        )
    }

    /// The intent score of a part: its worth over every beat, the part's own rules, and any tendency.
    fn part_score(&self, slot: Slot, conversation: &Conversation, part: Role) -> i64 {
        let member = self.society.cast.members[usize::from(slot)].id;
        let tendency = self
            .society
            .mind(member)
            .and_then(|mind| mind.tendencies.get(&conversation.name))
            .copied()
            .unwrap_or(0);
        let drawn = self.seen_by(slot).total(
            &conversation.casting[usize::from(part)],
            &Binding::of([slot]),
        );
        self.part_worth(member, conversation, part)
            .iter()
            .sum::<i64>()
            / 100
            + drawn
            + i64::from(tendency)
    }

    fn choose_part(&self, slot: Slot, others: &[Slot], focus: Focus) -> Option<Initiative> {
        let society = self.society;
        let member = society.cast.members[usize::from(slot)].id;
        let salt = u64::from(member.0);
        let needs = self
            .book
            .motives
            .needs
            .iter()
            .map(|need| society.urge(member, need));
        let goals = society
            .mind(member)
            .into_iter()
            .flat_map(|mind| &mind.goals)
            .map(|goal| goal.weight.into());
        let goal = society.pick_weighted(
            Purpose::Goal,
            salt,
            &focus.chances(&needs.chain(goals).collect::<Vec<i64>>()),
        );

        let mut parts: Vec<(bool, i64, &Conversation, Binding)> = Vec::new();
        for conversation in &self.book.conversations {
            for part in 0..conversation.participants.len() as Role {
                let score = self.part_score(slot, conversation, part);
                let mut binding = Binding::EMPTY;
                binding.set(part, slot);
                if score > 0
                    && self.metered(&conversation.when, || {
                        self.negotiate(conversation, others, &mut binding)
                    })
                {
                    let serves = goal
                        .is_some_and(|goal| self.part_worth(member, conversation, part)[goal] > 0);
                    parts.push((serves, score, conversation, binding));
                }
            }
        }
        let any_serves = parts.iter().any(|&(serves, ..)| serves);
        let scores: Vec<i64> = parts
            .iter()
            .map(|&(serves, score, ..)| if serves == any_serves { score } else { 0 })
            .collect();
        let (.., conversation, binding) =
            parts[society.pick_weighted(Purpose::Part, salt, &focus.chances(&scores))?];
        let cast = binding
            .named(&conversation.participants, &society.cast)
            .into_iter()
            .map(|(_, member)| member);
        Some(Initiative::Conversation {
            name: conversation.name.clone(),
            participants: cast.collect(),
        })
    }

    /// Hands the open parts to those who want them most, as far as the conditions allow.
    fn negotiate(
        &self,
        conversation: &Conversation,
        others: &[Slot],
        binding: &mut Binding,
    ) -> bool {
        let parts = conversation.participants.len();
        let open: Vec<Role> = (0..parts as Role)
            .filter(|&part| self.society.cast.id(binding.get(part)).is_none())
            .collect();
        let given = (0..parts as Role)
            .filter(|part| !open.contains(part))
            .fold(0, |all, part| all | 1 << part);
        // The conditions are as whoever opens it knows them, so they wait until that part is filled.
        let opener = conversation.beats[0].by;
        if !open.contains(&opener)
            && !self
                .seen_by(binding.get(opener))
                .any(&conversation.when.given(given), binding)
        {
            return false;
        }
        let free = others.iter().filter(|other| !binding.0.contains(other));
        let mut bids: Vec<(i64, Slot, Role)> = free
            .flat_map(|&other| {
                open.iter()
                    .map(move |&part| (-self.part_score(other, conversation, part), other, part))
            })
            .collect();
        bids.sort_unstable();
        open.is_empty()
            || bids.into_iter().any(|(_, other, part)| {
                let mut tried = *binding;
                tried.set(part, other);
                let filled = self.spend(others.len() as u32)
                    && self.negotiate(conversation, others, &mut tried);
                if filled {
                    *binding = tried;
                }
                filled
            })
    }
}
