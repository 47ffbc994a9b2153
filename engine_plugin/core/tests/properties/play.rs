//! Random things to do to a society.

use cif_core::{
    Error, Initiative, MemberId, MemberKind, Move, Played, Profile, Report, Society, Verdict,
};

use crate::{
    dice::Dice,
    generate::{PERSONALITIES, Scope, WIDE, Writer, spotlight},
    opinions::{answer, question},
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    TakeTurn,
    /// Plays any casting of an exchange, without triggers or a step.
    PlayCasting,
    DrawMove,
    TakeInitiative,
    Report,
    Gossip,
    Edit,
    RunTriggers,
    Advance,
    Converse,
    Interrupt,
    Ask,
    SetProfile,
    Join,
    Rejoin,
    Leave,
    ToggleStage,
}

/// Actions, each with how often it is taken.
pub(crate) type Mix = [(Action, usize)];

pub(crate) const EVERYDAY: &Mix = &[
    (Action::TakeTurn, 7),
    (Action::PlayCasting, 3),
    (Action::DrawMove, 1),
    (Action::TakeInitiative, 2),
    (Action::Report, 10),
    (Action::Gossip, 3),
    (Action::Edit, 6),
    (Action::RunTriggers, 3),
    (Action::Advance, 8),
    (Action::Converse, 5),
    (Action::Interrupt, 1),
    (Action::Ask, 1),
    (Action::SetProfile, 1),
    (Action::Join, 1),
    (Action::Rejoin, 2),
    (Action::Leave, 2),
    (Action::ToggleStage, 1),
];

pub(crate) const CHURN: &Mix = &[
    (Action::TakeTurn, 2),
    (Action::Report, 4),
    (Action::Gossip, 1),
    (Action::Edit, 1),
    (Action::RunTriggers, 1),
    (Action::Advance, 1),
    (Action::Converse, 1),
    (Action::Join, 6),
    (Action::Rejoin, 3),
    (Action::Leave, 9),
    (Action::ToggleStage, 1),
];

/// Does one everyday thing that the seed picks, and says what came of it.
pub(crate) fn step(society: &mut Society, seed: u64) -> String {
    step_from(EVERYDAY, society, seed)
}

pub(crate) fn step_from(mix: &Mix, society: &mut Society, seed: u64) -> String {
    let mut writer = Writer::for_rulebook(society.rulebook(), seed);
    let action = writer.dice.weighted(mix);
    let stage: Vec<MemberId> = society.on_stage().collect();
    let pool = if writer.dice.one_in(5) {
        stage.clone()
    } else {
        spotlight(&stage)
    };
    let mut player = Player {
        society,
        people: writer.dice.several(&pool, 3),
        stage,
        writer,
        seed,
    };
    let outcome = player.take(action);

    // Effects can send everyone off, and the checks need someone to ask.
    if player.society.on_stage().next().is_none() {
        player.toggle_stage(false);
    }
    format!("{action:?}: {outcome}")
}

struct Player<'a> {
    society: &'a mut Society,
    writer: Writer,
    stage: Vec<MemberId>,
    /// Up to three different people on stage, for this action to involve.
    people: Vec<MemberId>,
    seed: u64,
}

impl Player<'_> {
    fn take(&mut self, action: Action) -> String {
        let Some(&member) = self.people.first() else {
            return self.join(format!("new{}", self.seed));
        };
        let can_spare = self.stage.len() > 3;
        match action {
            Action::TakeTurn => self.take_turn(),
            Action::PlayCasting => self.play_casting(),
            Action::DrawMove if self.stage.len() <= WIDE => {
                let drawn = self.society.draw_move().unwrap();
                self.turn(drawn)
            }
            Action::TakeInitiative => self.take_initiative(),
            Action::Report => self.report(),
            Action::Gossip => self.gossip(),
            Action::Converse if !self.society.rulebook().conversations().is_empty() => {
                self.converse()
            }
            Action::Interrupt => {
                let open = maybe_pick(&mut self.writer.dice, self.society.conversations());
                let member = open.map_or(member, |open| open.chooser);
                format!("{:?}", self.society.interrupt(member))
            }
            Action::Ask => {
                let question = question(self.society, self.seed);
                answer(self.society, &question)
            }
            Action::RunTriggers => format!("{:?}", self.society.run_triggers().unwrap()),
            Action::Advance => format!("{:?}", self.society.advance()),
            Action::SetProfile => {
                let profile = self.profile("ignored".to_owned());
                format!("{:?}", self.society.set_profile(member, profile))
            }
            Action::Join => self.join(format!("new{}", self.seed)),
            Action::Rejoin => self.rejoin(),
            Action::Leave if can_spare => format!("{:?}", self.society.leave(member)),
            Action::ToggleStage => self.toggle_stage(can_spare),
            Action::Edit | Action::DrawMove | Action::Converse | Action::Leave => self.edit(),
        }
    }

    /// The person in that place, or an earlier one if the stage is too empty.
    fn person(&self, at: usize) -> MemberId {
        self.people[at % self.people.len()]
    }

    /// Whom the first person addresses: sometimes nobody else.
    fn responder(&mut self) -> MemberId {
        let alone = self.writer.dice.one_in(6);
        self.person(usize::from(!alone))
    }

    fn take_turn(&mut self) -> String {
        let responder = self.responder();
        let offers = self.society.offers(self.person(0), responder).unwrap();
        let chosen = maybe_pick(&mut self.writer.dice, &offers).map(|offer| offer.to_move());
        self.turn(chosen)
    }

    fn turn(&mut self, the_move: Option<Move>) -> String {
        let Some(the_move) = the_move else {
            return "no move".to_owned();
        };
        let turn = self.society.take_turn(&the_move).unwrap();
        let happenings: Vec<_> = turn.happenings().collect();
        format!("{happenings:?} {}", describe(&turn.played))
    }

    fn play_casting(&mut self) -> String {
        let initiator = self.person(0);
        let responder = self.person(1);
        let dice = &mut self.writer.dice;
        let exchange = dice.pick(&["E0", "E0", "E1"]);
        let castings = self
            .society
            .castings(initiator, responder, exchange)
            .unwrap();
        let Some(casting) = maybe_pick(dice, &castings) else {
            let why_not = self.society.why_not(initiator, responder, exchange);
            return format!("{:?}", why_not.unwrap());
        };

        let the_move = casting.to_move();
        if dice.one_in(4) {
            let overruled = the_move.with_verdict(dice.pick(&[Verdict::Accept, Verdict::Reject]));
            return unless_refused(self.society.play(&overruled).map(|it| describe(&it)));
        }
        describe(&self.society.play(&the_move).unwrap())
    }

    fn take_initiative(&mut self) -> String {
        let reach = spotlight(&self.stage);
        match self.society.initiative(self.person(0), &reach).unwrap() {
            Some(Initiative::Exchange(the_move)) => self.turn(Some(the_move)),
            Some(Initiative::Conversation {
                name, participants, ..
            }) => {
                // It can be cast, but its first beat may be unable to play.
                let begun = self.society.begin(&name, &participants);
                unless_refused(begun.map(|()| format!("began {name} {participants:?}")))
            }
            other => format!("{other:?}"),
        }
    }

    fn report(&mut self) -> String {
        let roles = &["x", "y", "z"][..self.people.len()];
        let scope = Scope::new(roles, 0);
        let mut effects = self.writer.effects(&scope);
        if self.writer.involves_host(2) {
            effects.push(self.writer.external_effect(&scope));
        }
        if self.writer.involves_host(4) {
            effects.push(self.writer.emission(&scope));
        }

        if self.writer.is_lively(12) && self.society.members().count() < 13 {
            effects.push(self.writer.birth(&scope));
        }
        let mut report = Report::new("test", effects).by("x", self.person(0));
        for (&role, &member) in roles.iter().zip(&self.people).skip(1) {
            report = if self.writer.dice.one_in(3) {
                report.by(role, member)
            } else {
                report.about(role, member)
            };
        }
        report = match self.writer.dice.below(3) {
            0 => report.private(),
            _ => report.seen_by([self.writer.dice.pick(&self.stage)]),
        };
        format!("{:?}", self.society.report(&report).unwrap().happening)
    }

    /// Passes on something that the teller remembers, as a random `tell`
    /// seldom does.
    fn gossip(&mut self) -> String {
        let teller = self.person(0);
        let hearer = self.person(1);
        let news: Vec<_> = (self.society.memories(teller).iter())
            .flat_map(|memory| &memory.happening.changes)
            .filter(|change| self.society.contains(change.first))
            .filter(|change| change.second.is_none_or(|it| self.society.contains(it)))
            .filter(|change| {
                let places = 1 + usize::from(change.second.is_some());
                let of = self.society.rulebook().fact_type(&change.key, places);
                of.is_ok_and(|of| of.flag && !of.external)
            })
            .collect();
        let Some(change) = maybe_pick(&mut self.writer.dice, &news) else {
            return self.report();
        };

        let about = if change.second.is_some() { "a, b" } else { "a" };
        let effect = format!("tell(x, y, {}({about}))", change.key);
        let report = Report::new("gossip", [effect])
            .by("x", teller)
            .by("y", hearer)
            .about("a", change.first)
            .about("b", change.second.unwrap_or(change.first));
        format!("told {:?}", self.society.report(&report).unwrap().happening)
    }

    fn edit(&mut self) -> String {
        let edits: Vec<_> = (0..=self.writer.dice.below(2))
            .map(|at| self.writer.edit(self.person(at), self.person(at + 1)))
            .collect();
        format!("{:?}", self.society.edit(&edits).unwrap())
    }

    /// Speaks in a conversation, having tried to begin one if need be.
    fn converse(&mut self) -> String {
        if self.society.conversations().is_empty() || self.writer.dice.one_in(6) {
            let rulebook = self.society.rulebook().clone();
            let all = rulebook.conversations();
            let conversation = &all[self.writer.dice.below(all.len())];
            let parts: Vec<MemberId> = (0..conversation.participants.len())
                .map(|at| self.person(at))
                .collect();
            if let Err(refusal) = self.society.begin(&conversation.name, &parts) {
                return unless_refused(Err(refusal));
            }
        }

        let dice = &mut self.writer.dice;
        let open = dice.pick(self.society.conversations());
        let choices = self.society.choices(&open).unwrap();
        let choice = maybe_pick(dice, &choices).filter(|_| dice.one_in(2));
        let spoken = self.society.speak(open.chooser, choice.as_ref()).unwrap();
        format!("spoke {} {}", describe(&spoken.played), spoken.ended)
    }

    fn profile(&mut self, id: String) -> Profile {
        let mut profile = Profile::new(id, format!("Name{}", self.seed));
        let mut cast = self.society.rulebook().cast();
        // The rulebook lists no personalities, but its cast shows that it has them.
        if cast.any(|it| it.personality.is_some()) && !self.writer.dice.one_in(3) {
            profile.personality = Some(self.writer.dice.pick(&PERSONALITIES).into());
        }
        profile
    }

    fn join(&mut self, id: String) -> String {
        let profile = self.profile(id);
        format!("joined {:?}", self.society.join(profile).unwrap())
    }

    /// Brings back an authored member, or sends away an item that can return.
    fn rejoin(&mut self) -> String {
        let absent: Vec<Profile> = (self.society.rulebook().cast())
            .filter(|profile| self.society.member(&profile.id).is_err())
            .cloned()
            .collect();
        match maybe_pick(&mut self.writer.dice, &absent) {
            Some(profile) => format!("rejoined {:?}", self.society.join(profile).unwrap()),
            None if self.writer.dice.one_in(4) => {
                let prop = self.writer.dice.pick(&["rose", "park"]);
                let prop = self.society.member(prop).unwrap();
                format!("{:?}", self.society.leave(prop))
            }
            None => self.edit(),
        }
    }

    fn toggle_stage(&mut self, can_spare: bool) -> String {
        let waiting: Vec<MemberId> = (self.society.members())
            .filter(|(_, profile)| profile.kind == MemberKind::Character)
            .map(|(member, _)| member)
            .filter(|&member| !self.society.is_on_stage(member))
            .collect();
        let result = match maybe_pick(&mut self.writer.dice, &waiting) {
            Some(member) => self.society.set_on_stage(member, true),
            None => self.society.set_on_stage(self.person(0), !can_spare),
        };
        format!("{result:?}")
    }
}

fn maybe_pick<T: Clone>(dice: &mut Dice, options: &[T]) -> Option<T> {
    (!options.is_empty()).then(|| dice.pick(options))
}

fn describe(played: &[Played]) -> String {
    let each = played
        .iter()
        .map(|it| format!("{:?} {}", it.happening, it.scene));
    each.collect()
}

/// A refusal is an outcome to compare. Any other error is a failure.
fn unless_refused(result: Result<String, Error>) -> String {
    match result {
        Err(refusal @ (Error::NotOnOffer { .. } | Error::Invalid(_))) => refusal.to_string(),
        other => other.unwrap(),
    }
}
