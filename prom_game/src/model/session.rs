//! One story being played: its moments, the player's selection and their influence points.

mod adopt;
mod influence;

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use bevy_cif::cif::{
    Error, Line, MemberId, Move, Name, Playthrough, Rulebook, Society, StoryMove, Trace,
};

use super::{
    hint::Hint,
    show::{self, Dialogue, Show},
};

const STARTING_POINTS: u32 = 2;
const POINTS_PER_TURN: u32 = 2;

pub(crate) struct Session {
    /// How the first moment came about.
    origin: Trace,
    free_setting: Name,
    /// Never empty. The last is now.
    moments: Vec<Moment>,
    /// Those that the workbench has rewound past, the nearest last, in case it takes that back.
    undone: Vec<Moment>,
    pub shows: VecDeque<Show>,
    pub initiator: Option<MemberId>,
    pub responder: Option<MemberId>,
    /// The moves whose answers have been paid for this turn.
    peeked: Vec<Move>,
    pub hint: Option<Hint>,
    /// Counts changes to the society, for whoever mirrors it.
    pub revision: u64,
}

/// A point in the story that the player can come back to.
pub(crate) struct Moment {
    pub playthrough: Playthrough,
    pub points: u32,
    pub posts: Vec<Line>,
    /// The move that led here.
    by: Option<StoryMove>,
    /// What happened on the way, for the exported story.
    script: String,
}

impl Moment {
    pub(crate) fn first(playthrough: Playthrough) -> Self {
        Self {
            playthrough,
            points: STARTING_POINTS,
            posts: Vec::new(),
            by: None,
            script: String::new(),
        }
    }
}

impl Session {
    pub(crate) fn new(book: Arc<Rulebook>, origin: Trace, setting: Name) -> Result<Self, Error> {
        let moment = Moment::first(origin.start(book)?);
        let mut session = Self::from_moment(origin, setting, moment);
        session.open_day().map(|()| session)
    }

    pub(crate) fn from_moment(origin: Trace, free_setting: Name, moment: Moment) -> Self {
        let (moments, shows) = (vec![moment], VecDeque::new());
        Self {
            origin,
            free_setting,
            moments,
            undone: Vec::new(),
            shows,
            initiator: None,
            responder: None,
            peeked: Vec::new(),
            hint: None,
            revision: 0,
        }
    }

    pub(crate) fn moments(&self) -> &[Moment] {
        &self.moments
    }

    pub(crate) fn now(&self) -> &Moment {
        self.moments
            .last()
            .expect("a session always has its first moment")
    }

    fn now_mut(&mut self) -> &mut Moment {
        self.moments
            .last_mut()
            .expect("a session always has its first moment")
    }

    pub(crate) fn playthrough(&self) -> &Playthrough {
        &self.now().playthrough
    }

    pub(crate) fn society(&self) -> &Society {
        self.playthrough().society()
    }

    /// The moment that the player has watched up to: a scene must not give its own ending away.
    pub(crate) fn watched(&self) -> &Moment {
        let mid_turn = matches!(self.shows.front(), Some(Show::Scene(_)))
            && matches!(self.now().by, Some(StoryMove::Play(_)));
        &self.moments[self.moments.len() - 1 - usize::from(mid_turn)]
    }

    pub(crate) fn title(&self) -> &str {
        self.playthrough()
            .story()
            .map_or("Free play", |story| &story.title)
    }

    pub(crate) fn setting(&self) -> &Name {
        self.playthrough()
            .day()
            .map_or(&self.free_setting, |day| &day.setting)
    }

    /// Those on stage, in the order in which the day lists them.
    pub(crate) fn cast(&self) -> Vec<MemberId> {
        let listed = self
            .playthrough()
            .day()
            .into_iter()
            .flat_map(|day| &day.cast)
            .filter_map(|id| self.society().member(id).ok());
        let mut seen = BTreeSet::new();
        listed
            .chain(self.society().on_stage())
            .filter(|&member| self.society().is_on_stage(member) && seen.insert(member))
            .collect()
    }

    pub(crate) fn trace(&self) -> Trace {
        let moves = self
            .origin
            .moves
            .iter()
            .chain(self.moments.iter().filter_map(|moment| moment.by.as_ref()));
        self.origin.with_moves(moves.cloned().collect())
    }

    pub(crate) fn transcript(&self) -> String {
        self.moments
            .iter()
            .fold(format!("{}\n\n", self.title()), |text, moment| {
                text + &moment.script
            })
    }

    /// The first click picks an initiator and the second a responder. Clicking either again lets them go.
    pub(crate) fn select(&mut self, member: MemberId) {
        (self.initiator, self.responder) = match (self.initiator, self.responder) {
            (Some(initiator), _) if initiator == member => (None, None),
            (initiator, Some(responder)) if responder == member => (initiator, None),
            (Some(initiator), _) => (Some(initiator), Some(member)),
            (None, _) => (Some(member), None),
        };
    }

    pub(crate) fn apply(&mut self, story_move: StoryMove, price: u32) -> Result<(), Error> {
        let mut next = Moment {
            points: self.now().points - price,
            ..Moment::first(self.playthrough().clone())
        };
        let result = next.playthrough.apply(&story_move)?;
        next.by = Some(story_move);
        self.undone.clear();
        self.start_afresh();
        let Some(result) = result else {
            self.moments.push(next);
            return self.open_day();
        };
        for (turn, by_player) in std::iter::once((&result.turn, true))
            .chain(result.unasked.iter().map(|turn| (turn, false)))
        {
            show::queue_turn(turn, by_player, &mut self.shows);
            next.script.extend(
                turn.played
                    .iter()
                    .map(|played| format!("{}\n\n", played.scene)),
            );
            next.script.extend(turn.triggered.iter().map(|happening| {
                format!("({}.)\n\n", next.playthrough.society().retell(happening))
            }));
        }
        (next.points, next.posts) = (next.points.saturating_add(POINTS_PER_TURN), result.posts);
        self.moments.push(next);
        Ok(())
    }

    /// Queues the scene that opens a day, or the ending after the last.
    fn open_day(&mut self) -> Result<(), Error> {
        let playthrough = self.playthrough();
        let (heading, scene) = match playthrough.ending()?.filter(|_| playthrough.is_over()) {
            Some((ending, scene)) => (ending.title.to_string(), scene),
            None => (
                playthrough
                    .day()
                    .map(|day| day.title.to_string())
                    .unwrap_or_default(),
                playthrough.opening()?,
            ),
        };
        self.now_mut().script = format!("== {heading} ==\n\n{scene}\n\n");
        self.shows
            .extend(Dialogue::new(heading, &scene, Vec::new()).map(Show::Scene));
        Ok(())
    }

    /// Goes back to an earlier moment.
    pub(crate) fn rewind(&mut self, moment: usize) {
        self.moments.truncate(moment + 1);
        self.undone.clear();
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        (self.initiator, self.responder, self.hint) = (None, None, None);
        self.shows.clear();
        self.peeked.clear();
        self.revision += 1;
    }

    /// Makes a loaded session ready to play on, with the points that its last moments had.
    pub(crate) fn settle(&mut self, points: &[u32]) {
        self.moments
            .iter_mut()
            .rev()
            .zip(points.iter().rev())
            .for_each(|(moment, &points)| moment.points = points);
        self.start_afresh();
    }
}
