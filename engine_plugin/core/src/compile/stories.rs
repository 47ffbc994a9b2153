//! Compiles stories and posts.

use super::{
    Compiler, content_name,
    field::{Field, Record, Unique},
    rules::WEIGHTS,
    scenes::Draft,
};
use crate::{
    Check, Day, Goal, MemberKind, Name, Story, StoryEnding, StoryKind,
    rulebook::{rule::Act, story::Post, text::ScriptLine},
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
        let all: Vec<Name> = items
            .iter()
            .filter_map(|item| item.peek("id")?.string())
            .collect();
        let mut ids = Unique::default();
        self.book.stories = items
            .into_iter()
            .map(|item| self.story(item, &all, &mut ids))
            .collect();
        self.book.posts = self
            .items(&["Post"])
            .into_iter()
            .filter_map(|item| self.post(item))
            .collect();
    }

    fn story(&self, item: Field, all: &[Name], ids: &mut Unique) -> Story {
        let record =
            item.record("id title about kind star after offers unasked_at days goals endings");
        let (id, title) = identify(record, "a story", ids);
        let (mut goal_ids, mut ending_ids) = (Unique::default(), Unique::default());
        let goals: Vec<Goal> = record
            .list("goals")
            .into_iter()
            .map(|goal| self.goal(goal, &mut goal_ids))
            .collect();
        let endings: Vec<StoryEnding> = at_least_one(record, "endings")
            .into_iter()
            .map(|ending| self.ending(ending, &goals, &mut ending_ids))
            .collect();
        if let Some((last, field)) = endings.last().zip(record.list("endings").last())
            && !(last.goals.is_empty() && last.when.atoms.is_empty() && last.when.free.is_empty())
        {
            field.error::<()>(
                "the last ending must ask for nothing; put any `recall` or `some` inside an `if`",
            );
        }
        for (ending, field) in endings.iter().zip(record.list("endings")).rev().skip(1) {
            if ending.goals.is_empty() && ending.when.atoms.is_empty() {
                field.warn("this ending asks for nothing, so those after it can never play");
            }
        }
        for field in record
            .list("after")
            .into_iter()
            .filter(|field| field.string().as_ref() == Some(&id))
        {
            field.error::<()>("a story can't come after itself");
        }
        Story {
            id,
            title,
            about: record.string("about").unwrap_or_default(),
            kind: record.choice("kind", &KINDS).unwrap_or(StoryKind::Campaign),
            star: record.get("star").and_then(|star| self.character(star)),
            after: record
                .list("after")
                .into_iter()
                .filter_map(|field| Some(all[position(field, "story", all.iter())?].clone()))
                .collect(),
            offers: record.int("offers", 1..=1000).unwrap_or(DEFAULT_OFFERS) as usize,
            days: at_least_one(record, "days")
                .into_iter()
                .map(|day| self.day(day))
                .collect(),
            goals,
            endings,
            unasked_at: record.int("unasked_at", WEIGHTS).map(i64::from),
        }
    }

    pub(super) fn character(&self, field: Field) -> Option<Name> {
        let profile = &self.book.cast[usize::from(self.light_context(&[]).member_field(field)?)];
        if profile.kind == MemberKind::Character {
            Some(profile.id.clone())
        } else {
            field.error(format!("`{}` is not a character", profile.id))
        }
    }

    fn day(&self, field: Field) -> Day {
        let (record, mut context, mut cast) = (
            field.record("title setting cast turns start scene topics tips"),
            self.light_context(&[]),
            Unique::default(),
        );
        Day {
            title: record.string("title").unwrap_or_default(),
            setting: record.string("setting").unwrap_or_default(),
            cast: at_least_one(record, "cast")
                .into_iter()
                .filter_map(|member| {
                    self.character(member)
                        .filter(|id| cast.add("someone in this day", id, member))
                })
                .collect(),
            turns: record
                .need("turns")
                .and_then(|turns| turns.int(1..=1000))
                .unwrap_or(1) as u32,
            opening: Act {
                effects: context.effects(&record.texts("start")),
                script: context.scene(record, false).script,
                retold: None,
            },
            tips: record
                .list("tips")
                .into_iter()
                .map(|tip| self.check(tip, "until"))
                .collect(),
        }
    }

    fn goal(&self, field: Field, ids: &mut Unique) -> Goal {
        let record = field.record("id title hint checks");
        let (id, title) = identify(record, "a goal", ids);
        Goal {
            id,
            title,
            hint: record.string("hint"),
            checks: at_least_one(record, "checks")
                .into_iter()
                .map(|check| self.check(check, "when"))
                .collect(),
        }
    }

    fn check(&self, field: Field, conditions: &str) -> Check {
        let (record, mut context) = (
            field.record(&format!("text {conditions}")),
            self.light_context(&[]),
        );
        record.need(conditions);
        let when = context.when(record, conditions);
        context.leave(0);
        Check {
            text: record
                .need("text")
                .and_then(Field::string)
                .unwrap_or_default(),
            when,
        }
    }

    fn ending(&self, field: Field, goals: &[Goal], ids: &mut Unique) -> StoryEnding {
        let (record, mut context) = (
            field.record("id title goals when scene topics"),
            self.light_context(&[]),
        );
        let (id, title) = identify(record, "an ending", ids);
        let mut conditions = context.conditions(&record.texts("when"));
        let Draft {
            script, implied, ..
        } = context.scene(record, false);
        conditions.extend(implied);
        let when = context.query(0, conditions, record.span());
        context.leave(0);
        let goals = record
            .list("goals")
            .into_iter()
            .filter_map(|goal| position(goal, "goal", goals.iter().map(|goal| &goal.id)))
            .collect();
        StoryEnding {
            id,
            title,
            goals,
            when,
            script,
        }
    }

    fn post(&self, item: Field) -> Option<Post> {
        let (record, mut context, mut draft) = (
            item.record("by when text"),
            self.light_context(&[]),
            Draft::default(),
        );
        let mut conditions = context.conditions(&record.texts("when"));
        let (speaker, text) = (
            Some(context.party(record.need("by")?)?),
            record.need("text")?,
        );
        context.say(
            ScriptLine {
                speaker,
                addressee: None,
                emotion: None,
                parts: Vec::new(),
            },
            text.text()?,
            &mut draft,
        );
        conditions.extend(draft.implied);
        let when = context.query(0, conditions, record.span());
        context.leave(0);
        Some(Post {
            name: content_name(&self.book.sources, text.span()),
            when,
            script: draft.script,
        })
    }
}

/// The id and title of a story, goal or ending.
fn identify(record: Record, what: &str, ids: &mut Unique) -> (Name, Name) {
    let id = record
        .need("id")
        .and_then(|field| field.id().filter(|id| ids.add(what, id, field)))
        .unwrap_or_default();
    (id.clone(), record.string("title").unwrap_or(id))
}

fn at_least_one<'a>(record: Record<'a>, field: &str) -> Vec<Field<'a>> {
    let Some(list) = record.need(field) else {
        return Vec::new();
    };
    let items = list.list();
    if items.is_empty() && list.is_list() {
        list.error::<()>(format!("`{field}` can't be empty"));
    }
    items
}

fn position<'a>(
    field: Field,
    what: &str,
    known: impl Iterator<Item = &'a Name> + Clone,
) -> Option<usize> {
    let id = field.string()?;
    known
        .clone()
        .position(|other| *other == id)
        .or_else(|| field.unknown(what, &id, known.map(Name::as_str)))
}
