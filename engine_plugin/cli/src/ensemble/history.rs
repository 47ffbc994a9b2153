//! Ensemble's cast and history.

use std::collections::{BTreeMap, HashMap};

use cif_core::{Direction, Name, limits, syntax::Node};

use super::{
    Output, identifier,
    json::Item,
    predicate::{Phrase, RoleNames},
    schema::Schema,
};

#[derive(Default)]
struct Cast {
    members: Vec<Member>,
    by_folded_name: HashMap<String, usize>,
}

struct Member {
    id: String,
    name: Option<String>,
    traits: Vec<String>,
}

impl Cast {
    /// Adds an entry of a map, which has a `key`, or of a list.
    fn read(&mut self, key: Option<&str>, item: &Item) -> Option<usize> {
        let own_id = item.text_at("id");
        if item.text().is_none() {
            let keeps_id = key.is_none() || key == own_id.as_deref();
            let known: &[&str] = if keeps_id { &["name", "id"] } else { &["name"] };
            item.note_other_keys("a character", known);
        }

        let name = item.text_at("name").or_else(|| item.text());
        match key.map(str::to_owned).or(own_id).or_else(|| name.clone()) {
            Some(id) => self.add(item, &id, name),
            None => item.skip("a character", "it has no name"),
        }
    }

    fn add(&mut self, item: &Item, id: &str, name: Option<String>) -> Option<usize> {
        if self.by_folded_name.contains_key(&Name::fold(id)) {
            return item.skip(
                "a character",
                format_args!("there is already one called `{id}`"),
            );
        }
        self.by_folded_name
            .insert(Name::fold(id), self.members.len());
        self.members.push(Member {
            id: identifier(id),
            name,
            traits: Vec::new(),
        });
        Some(self.members.len() - 1)
    }

    /// The members that a fact is about. A world with no cast gets one from its history.
    fn find_all(&mut self, item: &Item, fact: &Phrase, open: bool) -> Option<Vec<usize>> {
        let find = |name: &str| match self.by_folded_name.get(&Name::fold(name)) {
            Some(&at) => Some(at),
            None if open => {
                item.note(format!("the cast is empty; added `{name}` to it"));
                self.add(item, name, None)
            }
            None => item.skip("a fact", format_args!("`{name}` is not in the cast")),
        };
        let members: Vec<usize> = fact.roles().map(find).collect::<Option<_>>()?;
        if members.get(1) == members.first() {
            item.skip("a fact", "its `first` and `second` are the same")
        } else {
            Some(members)
        }
    }
}

pub(super) fn convert(roots: &[Item], schema: &Schema, output: &mut Output) {
    let mut cast = Cast::default();
    for root in roots {
        for members in ["cast", "characters"]
            .iter()
            .filter_map(|key| root.get(key))
        {
            for (key, item) in members.entries() {
                cast.read(key, &item);
            }
        }
    }
    let open = cast.members.is_empty();

    let mut steps: BTreeMap<i32, Vec<(Phrase, Vec<usize>, bool)>> = BTreeMap::new();
    for (position, step) in roots.iter().flat_map(positioned_steps) {
        let facts = steps.entry(position).or_default();
        for item in step.list("data") {
            let Some(fact) =
                Phrase::effect(schema, &item).map_or_else(|cause| item.skip("a fact", cause), Some)
            else {
                continue;
            };
            let lasting = schema.type_of(&item).is_ok_and(|it| {
                it.category.duration.is_none() && it.category.direction == Direction::Undirected
            });
            facts.extend(
                cast.find_all(&item, &fact, open)
                    .map(|members| (fact, members, lasting)),
            );
        }
    }

    let last = steps.last_key_value().map_or(0, |(&last, _)| last);
    steps.entry(0).or_default();
    let mut backstory = Vec::new();
    for (step, facts) in steps {
        let mut effects = Vec::new();
        // A lasting flag that the first step only sets reads better as a trait.
        let simple = step == 0
            && facts
                .iter()
                .all(|(fact, _, lasting)| !lasting || !fact.clears_flag());
        for (fact, members, lasting) in &facts {
            match fact.sets_flag().filter(|_| simple && *lasting) {
                Some(flag)
                    if cast.members[members[0]]
                        .traits
                        .iter()
                        .any(|known| known == flag) => {}
                Some(flag) => cast.members[members[0]].traits.push(flag.to_owned()),
                None => effects.push(
                    fact.write(&RoleNames(
                        fact.roles()
                            .zip(members)
                            .map(|(role, &at)| {
                                (role.to_owned(), format!("@{}", cast.members[at].id))
                            })
                            .collect(),
                    )),
                ),
            }
        }
        // An empty one still marks where history starts.
        if !effects.is_empty() || (step == 0 && last > 0) {
            backstory.push(
                Node::record("Backstory")
                    .with("ago", Node::number(last - step))
                    .with("then", Node::texts(effects)),
            );
        }
    }
    let character = |it: Member| {
        Node::record("Character")
            .with("id", Node::text(it.id))
            .with("name", it.name.map(Node::text))
            .with("traits", Node::texts(it.traits))
    };
    output.0.insert(
        "cast.ron".to_owned(),
        cast.members.into_iter().map(character).collect(),
    );
    output.0.insert("backstory.ron".to_owned(), backstory);
}

/// The steps of one file's history, each with its position.
fn positioned_steps<'a>(root: &Item<'a>) -> Vec<(i32, Item<'a>)> {
    let mut steps: Vec<(i32, Item<'a>)> = Vec::new();
    for step in root.list("history") {
        step.note_other_keys("a step of history", &["pos", "data"]);
        let given = step.whole_at("pos").unwrap_or_else(|| {
            step.note("it has no `pos`; took it as 0");
            0
        });
        if given < 0 {
            step.note(format!("took the position {given} as 0"));
        }

        let position = given.clamp(0, limits::STEPS);
        if steps.last().is_some_and(|(last, _)| position <= *last) {
            step.note("it is no later than the step before; kept it, though Ensemble stops here");
        }
        steps.push((position, step));
    }
    steps
}
