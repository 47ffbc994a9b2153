//! Graded hints, found by the planner off the main thread.

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};
use bevy_cif::cif::{Aim, Planner, Playthrough, StoryMove};

/// A wider search finds more, but keeps the player waiting.
const WIDEST: usize = 12;

/// Each grade gives more away: the author's nudge, then who should talk, then what about.
pub(crate) struct Hint {
    pub goal: usize,
    pub grade: u8,
    search: Search,
}

enum Search {
    Running(Task<Option<Vec<StoryMove>>>),
    Done(Option<Vec<StoryMove>>),
}

impl Hint {
    pub(crate) const LAST_GRADE: u8 = 2;

    pub(crate) fn new(playthrough: &Playthrough, goal: usize) -> Option<Self> {
        let wanted = playthrough.story()?.goals.get(goal)?;
        let planner = Planner::new(playthrough, Aim::Goals(vec![wanted.id.clone()])).ok()?;
        let task = AsyncComputeTaskPool::get_or_init(TaskPool::default)
            .spawn(async move { planner.widening_search(WIDEST).ok().flatten() });
        Some(Self {
            goal,
            grade: u8::from(wanted.hint.is_none()),
            search: Search::Running(task),
        })
    }

    pub(crate) fn text(&mut self, playthrough: &Playthrough) -> String {
        if let Search::Running(task) = &mut self.search
            && let Some(line) = check_ready(task)
        {
            self.search = Search::Done(line);
        }
        let society = playthrough.society();
        let name = |id: &str| {
            society
                .member(id)
                .map_or("someone", |member| society.name(member))
        };
        match (&self.search, self.grade) {
            (_, 0) => playthrough
                .story()
                .and_then(|story| story.goals.get(self.goal)?.hint.as_deref())
                .unwrap_or_default()
                .to_owned(),
            (Search::Running(_), _) => "Thinking it over…".to_owned(),
            (Search::Done(None), _) => {
                "No way there comes to mind from here. Try rewinding, or spending influence."
                    .to_owned()
            }
            (Search::Done(Some(line)), grade) => match line.first() {
                Some(StoryMove::Play(next)) if grade == 1 => {
                    format!(
                        "{} should have a word with {}.",
                        name(&next.initiator),
                        name(&next.responder)
                    )
                }
                Some(StoryMove::Play(next)) => {
                    let about: String = next
                        .roles
                        .iter()
                        .map(|(_, id)| format!(", about {}", name(id)))
                        .collect();
                    format!(
                        "Have {} try {} on {}{about}.",
                        name(&next.initiator),
                        next.exchange,
                        name(&next.responder)
                    )
                }
                Some(_) => "Nothing more is needed today. End the day.".to_owned(),
                None => "You have this one. Just don't spoil it.".to_owned(),
            },
        }
    }
}
