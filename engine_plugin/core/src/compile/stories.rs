//! Compiles stories, and the posts that characters write during them.

use super::{
    Compiler, content_name,
    effects::Origin,
    field::{Field, Unique},
    record::Record,
    recorder::Scope,
    rules::WEIGHTS,
    scenes::{Addressing, Draft},
};
use crate::{
    language::{
        Shape,
        stories::{CHECK, DAY, ENDING, GOAL, POST, STORY, TIP},
    },
    limits,
    name::Name,
    rulebook::{
        rule::Act,
        story::{Check, Day, Goal, Post, Story, StoryEnding, StoryKind},
    },
    symbols::{Access, SymbolKind},
};

const KINDS: [(&str, StoryKind); 3] = [
    ("Tutorial", StoryKind::Tutorial),
    ("Puzzle", StoryKind::Puzzle),
    ("Campaign", StoryKind::Campaign),
];
const DEFAULT_OFFERS: i32 = 5;

impl Compiler<'_> {
    pub(super) fn stories(&mut self) {
        let items = self.items(&["Story"]);
        // A story may come after one that is written later.
        let all_ids: Vec<Name> = items
            .iter()
            .filter_map(|item| item.peek("id")?.string())
            .collect();

        let mut ids = Unique::new("a story").defining(SymbolKind::Story);
        for item in items {
            let story = self.story(item, &all_ids, &mut ids);
            self.book.stories.push(story);
        }
    }

    fn story(&self, item: Field, all_ids: &[Name], ids: &mut Unique) -> Story {
        let record = item.record(&STORY);
        let (id, title) = id_and_title(record, ids);

        let goals = self.goals(record);
        let endings = self.endings(record, &goals);
        let after = stories_before(record, &id, all_ids);
        let star = record
            .get("star")
            .and_then(|star| self.context(&[]).character(star));
        let context = self.context(&[]);
        let controls = record
            .list("controls")
            .into_iter()
            .filter_map(|member| context.character(member))
            .collect();
        let days = record
            .at_least_one("days")
            .into_iter()
            .map(|day| self.day(day))
            .collect();

        Story {
            id,
            title,
            about: record.string("about").unwrap_or_default(),
            kind: record.choice("kind", &KINDS).unwrap_or(StoryKind::Campaign),
            star,
            controls,
            conversations: self.story_conversations(record),
            after,
            offers: record.int("offers", 1..=1000).unwrap_or(DEFAULT_OFFERS) as usize,
            days,
            goals,
            endings,
            par: record.int("par", 1..=limits::STEPS).map(i32::unsigned_abs),
            unasked_at: record.int("unasked_at", WEIGHTS).map(i64::from),
        }
    }

    fn story_conversations(&self, story: Record) -> Vec<Name> {
        let known = self.book.conversations.iter().map(|it| &it.name);
        let name = |field: Field| {
            field.note_read(SymbolKind::Conversation);
            field
                .position_in("conversation", known.clone())
                .and(field.string())
        };
        story
            .list("conversations")
            .into_iter()
            .filter_map(name)
            .collect()
    }

    fn day(&self, field: Field) -> Day {
        let record = field.record(&DAY);
        let mut context = self.context(&[]);

        let mut ids = Unique::new("someone in this day");
        let mut cast = Vec::new();
        for member in record.at_least_one("cast") {
            if let Some(id) = context.character(member)
                && ids.add(&id, member)
            {
                cast.push(id);
            }
        }

        let turns = record.need("turns").and_then(|turns| turns.int(1..=1000));
        let opening = Act {
            effects: context.effects(&record.texts("start"), Origin::Play),
            script: context.scene(record, Addressing::Unpaired).script,
            ..Act::default()
        };
        let tips = record
            .list("tips")
            .into_iter()
            .map(|tip| self.check(tip, &TIP, "until"))
            .collect();

        Day {
            title: record.string("title").unwrap_or_default(),
            setting: record.string("setting").unwrap_or_default(),
            cast,
            turns: turns.unwrap_or(1) as u32,
            opening,
            tips,
        }
    }

    fn goals(&self, story: Record) -> Vec<Goal> {
        let mut ids = Unique::new("a goal").defining_in(SymbolKind::Goal, Scope::At(story.span()));
        let mut goals = Vec::new();
        for field in story.list("goals") {
            let record = field.record(&GOAL);
            let (id, title) = id_and_title(record, &mut ids);
            let checks = record
                .at_least_one("checks")
                .into_iter()
                .map(|check| self.check(check, &CHECK, "when"))
                .collect();

            goals.push(Goal {
                id,
                title,
                hint: record.string("hint"),
                checks,
            });
        }
        goals
    }

    /// A text, with the conditions in the field called `list`.
    fn check(&self, field: Field, shape: &'static Shape, list: &str) -> Check {
        let record = field.record(shape);
        let text = record.need("text").and_then(Field::string);

        record.need(list);
        let mut context = self.context(&[]);
        let when = context.when(record, list);
        context.leave(0);

        Check {
            text: text.unwrap_or_default(),
            when,
        }
    }

    /// The first ending that fits will play, so the last, and only the last,
    /// should ask for nothing.
    fn endings(&self, story: Record, goals: &[Goal]) -> Vec<StoryEnding> {
        let fields = story.at_least_one("endings");
        let mut ids = Unique::new("an ending");
        let mut endings = Vec::new();
        for (at, &field) in fields.iter().enumerate() {
            let ending = self.ending(field, goals, &mut ids);
            for goal in field.peek("goals").map(Field::list).unwrap_or_default() {
                goal.note(SymbolKind::Goal, Scope::At(story.span()), Access::Read);
            }

            let is_last = at + 1 == fields.len();
            let asks_nothing = ending.goals.is_empty() && ending.when.atoms.is_empty();
            let always_fits = asks_nothing && ending.when.free.is_empty();
            if is_last && !always_fits {
                field.report(
                    "the last ending must ask for nothing; \
                     put any `recall` or `some` inside an `if`",
                );
            } else if !is_last && asks_nothing {
                field.warn("this ending asks for nothing, so those after it can never play");
            }
            endings.push(ending);
        }
        endings
    }

    fn ending(&self, field: Field, goals: &[Goal], ids: &mut Unique) -> StoryEnding {
        let record = field.record(&ENDING);
        let (id, title) = id_and_title(record, ids);

        let mut context = self.context(&[]);
        let mut conditions = context.conditions(&record.texts("when"));
        let draft = context.scene(record, Addressing::Unpaired);
        conditions.extend(draft.implied);
        let when = context.query(0, conditions, record.span());
        context.leave(0);

        let goal_ids = goals.iter().map(|goal| &goal.id);
        let needed = record
            .list("goals")
            .into_iter()
            .filter_map(|goal| goal.position_in("goal", goal_ids.clone()))
            .collect();

        StoryEnding {
            id,
            title,
            goals: needed,
            when,
            script: draft.script,
        }
    }

    pub(super) fn posts(&mut self) {
        for item in self.items(&["Post"]) {
            if let Some(post) = self.post(item) {
                self.book.posts.push(post);
            }
        }
    }

    fn post(&self, item: Field) -> Option<Post> {
        let record = item.record(&POST);
        let mut context = self.context(&[]);
        let conditions = context.conditions(&record.texts("when"));

        let speaker = context.party(record.need("by")?)?;
        let text = record.need("text")?;
        let mut draft = Draft::default();
        let line = context.spoken(Some(speaker), text.text()?, text.span(), &mut draft);
        draft.script.lines.push(line);

        let known = |(atom, span)| (context.as_known_to(Some(speaker), atom, span), span);
        let conditions = conditions
            .into_iter()
            .map(known)
            .chain(draft.implied)
            .collect();
        let when = context.query(0, conditions, record.span());
        context.leave(0);

        Some(Post {
            name: content_name(&self.book.sources, text.span()),
            when,
            script: draft.script,
        })
    }
}

/// The id of a story, goal or ending, and its title, which is the id by default.
fn id_and_title(record: Record, ids: &mut Unique) -> (Name, Name) {
    let id = record
        .need("id")
        .and_then(|field| ids.id(field))
        .unwrap_or_default();
    let title = record.string("title").unwrap_or_else(|| id.clone());
    (id, title)
}

/// The ids in a story's `after`.
fn stories_before(story: Record, own_id: &Name, all_ids: &[Name]) -> Vec<Name> {
    let mut before = Vec::new();
    for field in story.list("after") {
        field.note_read(SymbolKind::Story);
        if field.string().as_ref() == Some(own_id) {
            field.report("a story can't come after itself");
        }
        if let Some(at) = field.position_in("story", all_ids.iter()) {
            before.push(all_ids[at].clone());
        }
    }
    before
}
