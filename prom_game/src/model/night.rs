//! Alt-Prom: two cliques play games among themselves, and the player's cards change their needs.

use std::{collections::VecDeque, sync::Arc};

use bevy_cif::cif::{
    Cause, Error, Happening, Initiative, MemberId, MemberKind, Played, Report, Rulebook, Society,
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde::Deserialize;

use super::show::Dialogue;

/// The ids that the mode needs its world to have.
const JUDGE: &str = "kenji";
const BELONGS: &str = "belongs_to";
const SWAY: &str = "sway";

pub(crate) const NIGHT_SECONDS: f32 = 180.0;
pub(crate) const HAND: usize = 4;
pub(crate) const DEAL_SECONDS: f32 = 12.0;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    pub title: String,
    pub text: String,
    pub icon: String,
    /// On the character `x`.
    effects: Vec<String>,
}

pub(crate) struct Night {
    pub society: Society,
    pub judge: MemberId,
    pub cliques: [MemberId; 2],
    /// The clique that the player backs, or none in the sandbox.
    pub side: Option<usize>,
    pub seconds_left: f32,
    pub hand: Vec<Card>,
    pub picked: Option<usize>,
    pub since_deal: f32,
    pub dialogue: Option<Dialogue>,
    /// Each game that was played, with how far it moved the judge toward the first clique.
    pub games: Vec<(String, i32)>,
    /// The latest card played or trait gained, and for how long it has been shown.
    pub news: Option<(MemberId, String, f32)>,
    deck: Vec<Card>,
    /// The cards that are still to come before the deck is shuffled again.
    pile: Vec<Card>,
    rng: Xoshiro256PlusPlus,
    waiting: VecDeque<Played>,
    pause: f32,
}

/// Reads a deck, and tries each card so that a mistake shows now and not mid-game.
pub(crate) fn read_deck(book: &Arc<Rulebook>, text: &str) -> Result<Vec<Card>, String> {
    let deck: Vec<Card> = ron::from_str(text).map_err(|error| format!("cards.ron:{error}"))?;
    let mut trial = Night::new(book.clone(), deck.clone(), None, 0)
        .map_err(|error| format!("Alt-Prom's world: {error}"))?;
    let someone = trial
        .society
        .on_stage()
        .next()
        .ok_or("Alt-Prom's world has nobody on stage")?;
    for card in &deck {
        trial
            .apply(card, someone)
            .map_err(|error| format!("cards.ron, in “{}”:\n{error}", card.title))?;
    }
    Ok(deck)
}

impl Night {
    pub(crate) fn new(
        book: Arc<Rulebook>,
        deck: Vec<Card>,
        side: Option<usize>,
        seed: u64,
    ) -> Result<Self, Error> {
        let society = Society::new(book, seed);
        let things: Vec<MemberId> = society
            .members()
            .filter(|(_, profile)| profile.kind == MemberKind::Thing)
            .map(|(member, _)| member)
            .collect();
        let cliques: [MemberId; 2] = things
            .try_into()
            .map_err(|_| Error::Invalid("it needs exactly two things, the cliques".to_owned()))?;
        let judge = society.member(JUDGE)?;
        [BELONGS, SWAY]
            .into_iter()
            .try_for_each(|name| society.fact(name, judge, Some(cliques[0])).map(drop))?;
        let mut night = Self {
            society,
            judge,
            cliques,
            side,
            seconds_left: NIGHT_SECONDS,
            hand: Vec::new(),
            picked: None,
            since_deal: 0.0,
            dialogue: None,
            games: Vec::new(),
            news: None,
            deck,
            pile: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            waiting: VecDeque::new(),
            pause: 0.0,
        };
        (0..HAND).for_each(|_| night.deal());
        Ok(night)
    }

    pub(crate) fn reload(&mut self, book: Arc<Rulebook>, deck: Vec<Card>) -> Result<(), Error> {
        (self.society, self.deck) = (self.society.reloaded(book)?.society, deck);
        self.pile.clear();
        Ok(())
    }

    pub(crate) fn clique_of(&self, member: MemberId) -> usize {
        usize::from(
            self.society
                .fact(BELONGS, member, Some(self.cliques[1]))
                .is_ok_and(|fact| fact.value == 1),
        )
    }

    pub(crate) fn sway(&self) -> [i32; 2] {
        self.cliques.map(|clique| {
            self.society
                .fact(SWAY, self.judge, Some(clique))
                .map_or(0, |fact| fact.value)
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.seconds_left <= 0.0 && self.dialogue.is_none()
    }

    /// No card comes again until the whole deck has been dealt.
    fn deal(&mut self) {
        if self.pile.is_empty() {
            self.pile.clone_from(&self.deck);
            self.pile.shuffle(&mut self.rng);
        }
        self.hand.extend(self.pile.pop());
    }

    pub(crate) fn play_card(&mut self, on: MemberId) -> Result<(), Error> {
        let Some(at) = self.picked.take().filter(|&at| at < self.hand.len()) else {
            return Ok(());
        };
        let card = self.hand.remove(at);
        self.apply(&card, on)
    }

    fn apply(&mut self, card: &Card, on: MemberId) -> Result<(), Error> {
        self.society.report(
            &Report::new(card.title.as_str(), &card.effects)
                .by("x", on)
                .private(),
        )?;
        self.news = Some((on, card.title.clone(), 0.0));
        self.run_triggers()
    }

    fn run_triggers(&mut self) -> Result<(), Error> {
        let fired = self.society.run_triggers()?;
        let gained = fired
            .iter()
            .flat_map(|happening| &happening.changes)
            .find(|change| change.second.is_none() && (change.from, change.to) == (0, 1));
        self.news = gained
            .map(|change| (change.first, self.society.describe(change), 0.0))
            .or(self.news.take());
        Ok(())
    }

    /// Lets time pass. A line stays up for as long as it takes to read.
    pub(crate) fn tick(&mut self, seconds: f32, letters_per_second: f32) -> Result<(), Error> {
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        self.since_deal = if self.hand.len() < HAND {
            self.since_deal + seconds
        } else {
            0.0
        };
        if self.since_deal >= DEAL_SECONDS {
            self.since_deal = 0.0;
            self.deal();
        }
        self.news = self
            .news
            .take()
            .map(|(member, text, shown)| (member, text, shown + seconds))
            .filter(|(.., shown)| *shown < 3.0);
        if let Some(dialogue) = &mut self.dialogue {
            dialogue.seconds += seconds;
            let letters = dialogue.line().text.len() as f32;
            if dialogue.seconds < 1.0 + letters / 45.0 + letters / letters_per_second
                || dialogue.next_line()
            {
                return Ok(());
            }
            self.dialogue = None;
        }
        self.pause -= seconds;
        if self.waiting.is_empty()
            && self.pause <= 0.0
            && (self.seconds_left > 0.0 || !self.society.conversations().is_empty())
        {
            self.step()?;
        }
        while let Some(played) = self.waiting.pop_front_if(|_| self.dialogue.is_none()) {
            let people = played
                .happening
                .roles
                .iter()
                .map(|&(_, member)| member)
                .filter(|&member| self.society.is_on_stage(member));
            self.dialogue = Dialogue::new(
                game_of(&played.happening),
                &played.scene,
                people.take(3).collect(),
            );
        }
        Ok(())
    }

    /// One beat. There is one game at a time, so that it can be followed; they take turns to start one.
    fn step(&mut self) -> Result<(), Error> {
        let mut cast: Vec<MemberId> = self.society.on_stage().collect();
        let first = (self.society.step() as usize * 3)
            .checked_rem(cast.len())
            .unwrap_or(0);
        cast.rotate_left(first);
        for &member in &cast {
            if self.society.conversations().is_empty()
                && let Some(Initiative::Conversation {
                    name,
                    participants: players,
                    ..
                }) = self.society.initiative(member, &cast)?
            {
                let names: Vec<&str> = players
                    .iter()
                    .map(|&player| self.society.name(player))
                    .collect();
                self.games
                    .push((format!("{} played {name}", names.join(" and ")), 0));
                self.society.begin(&name, &players)?;
            }
        }
        let before = self.sway();
        if let Some(speaker) = self
            .society
            .conversations()
            .first()
            .map(|open| open.chooser)
        {
            let spoken = self.society.speak(speaker, None)?;
            let ([first, second], last) = (
                self.sway(),
                spoken
                    .played
                    .last()
                    .filter(|played| matches!(played.happening.cause, Cause::Completion(_))),
            );
            if let Some((telling, swing)) = self.games.last_mut() {
                *swing += first - before[0] - (second - before[1]);
                last.into_iter()
                    .for_each(|played| *telling = self.society.retell(&played.happening));
            }
            self.waiting.extend(spoken.played);
        } else {
            self.pause = 1.0;
        }
        self.run_triggers()?;
        self.society.advance();
        Ok(())
    }
}

fn game_of(happening: &Happening) -> &str {
    match &happening.cause {
        Cause::Beat { conversation, .. } | Cause::Completion(conversation) => conversation,
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bevy_cif::cif::Sources;

    use super::*;

    #[test]
    fn a_seed_deals_each_card_once_in_an_order_of_its_own() {
        let world = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/worlds/alt_prom");
        let book = Arc::new(Rulebook::compile(Sources::read(world).unwrap()).unwrap());
        let deck = read_deck(&book, include_str!("../../../assets/cards.ron")).unwrap();
        let dealt = |seed: u64| -> Vec<String> {
            let mut night = Night::new(book.clone(), deck.clone(), None, seed).unwrap();
            (HAND..deck.len()).for_each(|_| night.deal());
            night.hand.into_iter().map(|card| card.title).collect()
        };

        assert_eq!(BTreeSet::from_iter(dealt(1)).len(), deck.len());
        assert_eq!(dealt(1), dealt(1));
        assert_ne!(dealt(1), dealt(2));
    }
}
