//! The types of every world, and the palette of them that one world uses.

use super::Variety;
use crate::dice::Dice;

pub(super) const SCHEMA: &str = r#"Flags(name: "trait", types: ["bold", "shy"]),
Flags(name: "mood", duration: 2, types: ["sad", (id: "glad", duration: 4), (id: "cringe", duration: 0)]),
Flags(name: "health", duration: 3, default: true, types: ["well", (id: "sane", private: true)]),
Flags(name: "vice", private: true, types: ["spy", (id: "tipsy", duration: 3), (id: "sinned", duration: 0)]),
Flags(name: "feeling", direction: Directed, types: [(id: "crush", duration: 5), "grudge", "at"]),
Flags(name: "manners", direction: Directed, default: true, types: ["greets"]),
Flags(name: "label", direction: Directed, duration: 0, types: ["nice", "mean", (id: "stole", private: true)]),
Flags(name: "burden", direction: Directed, private: true, types: ["owes", (id: "envies", duration: 3)]),
Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends", "rivals", (id: "lovers", private: true)]),
Flags(name: "company", direction: Reciprocal, types: [(id: "dancing", duration: 2), (id: "met", duration: 0)]),
Flags(name: "intrigue", direction: Reciprocal, private: true, types: [(id: "plotting", duration: 3), (id: "kissed", duration: 0)]),
Numbers(name: "means", default: 20, intent: true, types: ["wealth", (id: "hunger", drift: (to: 60, by: 10))]),
Numbers(name: "hoard", default: 40, private: true, types: ["savings", (id: "guilt", drift: (by: 9))]),
Numbers(name: "network", direction: Directed, default: 40, intent: true, types: ["warmth", (id: "awe", drift: (by: 7))]),
Numbers(name: "unease", direction: Directed, default: 30, private: true, types: ["fear", (id: "doubt", drift: (to: 50, by: 6))]),
Numbers(name: "mutual", direction: Reciprocal, default: 50, types: ["trust", (id: "rapport", drift: (to: 20, by: 8))]),
Numbers(name: "pact", direction: Reciprocal, default: 40, private: true, types: ["stake", (id: "thrill", drift: (by: 10))]),
Flags(name: "taste", direction: Directed, of: Items, types: ["likes", (id: "hides", private: true)]),
Flags(name: "repute", of: Items, types: ["fancy"]),"#;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    Flag,
    /// A flag that is set until something clears it.
    DefaultFlag,
    Group(&'static [&'static str]),
    Number,
    /// A number that only worlds with needs declare.
    Need,
}

/// Types that a condition or effect treats alike.
struct Family {
    ids: &'static [&'static str],
    places: usize,
    value: Value,
    private: bool,
}

const fn public(places: usize, value: Value, ids: &'static [&'static str]) -> Family {
    Family {
        ids,
        places,
        value,
        private: false,
    }
}

const fn private(places: usize, value: Value, ids: &'static [&'static str]) -> Family {
    Family {
        ids,
        places,
        value,
        private: true,
    }
}

const FAMILIES: &[Family] = &[
    public(1, Value::Flag, &["bold", "shy", "sad", "glad", "cringe"]),
    public(1, Value::DefaultFlag, &["well"]),
    private(1, Value::Flag, &["spy", "tipsy", "sinned"]),
    private(1, Value::DefaultFlag, &["sane"]),
    public(2, Value::Flag, &["crush", "grudge", "nice", "mean"]),
    public(2, Value::Flag, &["friends", "rivals", "dancing", "met"]),
    public(2, Value::DefaultFlag, &["greets"]),
    private(2, Value::Flag, &["owes", "envies", "stole"]),
    private(2, Value::Flag, &["lovers", "plotting", "kissed"]),
    public(1, Value::Number, &["wealth", "hunger"]),
    private(1, Value::Number, &["savings", "guilt"]),
    public(2, Value::Number, &["warmth", "awe", "trust", "rapport"]),
    private(2, Value::Number, &["fear", "doubt", "stake", "thrill"]),
    public(1, Value::Need, &["chatter", "chatter_intensity"]),
    public(1, Value::Need, &["appetite", "appetite_intensity"]),
    public(1, Value::Group(&["sad", "glad"]), &["moody"]),
    private(1, Value::Group(&["spy", "tipsy"]), &["shady"]),
    private(1, Value::Group(&["shy", "sinned"]), &["odd"]),
    public(2, Value::Group(&["nice", "mean"]), &["treated"]),
    public(2, Value::Group(&["grudge", "mean"]), &["cold"]),
    private(2, Value::Group(&["owes", "stole"]), &["guilty"]),
    private(2, Value::Group(&["grudge", "envies"]), &["hostile"]),
    public(2, Value::Group(&["friends", "dancing"]), &["tied"]),
    private(2, Value::Group(&["plotting", "kissed"]), &["entangled"]),
    private(2, Value::Group(&["friends", "lovers"]), &["close"]),
];

/// A type or group about people.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub id: &'static str,
    pub places: usize,
    pub value: Value,
    /// For a group, whether any of its flags is.
    pub private: bool,
}

impl Type {
    fn all() -> impl Iterator<Item = Self> {
        FAMILIES.iter().flat_map(|family| {
            family.ids.iter().map(|&id| Self {
                id,
                places: family.places,
                value: family.value,
                private: family.private,
            })
        })
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.value, Value::Number | Value::Need)
    }

    pub(super) fn is_group(&self) -> bool {
        matches!(self.value, Value::Group(_))
    }

    pub(super) fn is_flag(&self) -> bool {
        matches!(self.value, Value::Flag | Value::DefaultFlag)
    }

    pub(super) fn is_flag_or_group(&self) -> bool {
        !self.is_number()
    }

    /// Whether it holds between few pairs, and so can tie one role to another.
    pub(super) fn is_tie(&self) -> bool {
        self.value == Value::Flag && self.places == 2
    }
}

/// The declarations of the groups.
pub(super) fn groups() -> impl Iterator<Item = String> {
    Type::all().filter_map(|group| match group.value {
        Value::Group(flags) => Some(format!("Group(id: {:?}, types: {flags:?}),", group.id)),
        _ => None,
    })
}

/// The types that a world's rules read and write.
pub(super) struct Palette(Vec<Type>);

impl Palette {
    pub(super) fn draw(dice: &mut Dice, variety: Variety) -> Self {
        const ESSENTIALS: [fn(&Type) -> bool; 6] = [
            |it| it.is_flag() && it.places == 1,
            |it| it.is_tie(),
            |it| it.is_flag() && it.places == 2,
            |it| it.is_number() && it.places == 1,
            |it| it.is_number() && it.places == 2,
            |it| it.is_group(),
        ];

        let public_only = variety == Variety::Simple || dice.one_in(4);
        let usable: Vec<Type> = Type::all()
            .filter(|it| it.value != Value::Need && !(public_only && it.private))
            .collect();
        let each = match variety {
            Variety::Simple => usable.len(),
            Variety::Full => dice.pick(&[2, 3, usable.len()]),
            Variety::Few => 1,
        };

        let mut palette = Self(Vec::new());
        for fits in ESSENTIALS {
            let fitting: Vec<Type> = usable.iter().copied().filter(fits).collect();
            for chosen in dice.several(&fitting, each) {
                palette.add(chosen.id);
            }
        }
        palette
    }

    /// Adds a type, or a group with its flags.
    pub(super) fn add(&mut self, id: &str) {
        if self.0.iter().any(|it| it.id == id) {
            return;
        }
        let added = Type::all().find(|it| it.id == id);
        let added = added.expect("a palette should name only known types");
        self.0.push(added);
        if let Value::Group(flags) = added.value {
            flags.iter().for_each(|flag| self.add(flag));
        }
    }

    /// The world's name, which carries the palette to whoever plays it.
    pub(super) fn name(&self) -> String {
        let ids: Vec<&str> = self.0.iter().map(|it| it.id).collect();
        ids.join(" ")
    }

    pub(super) fn parse(name: &str) -> Self {
        let ids: Vec<&str> = name.split(' ').collect();
        Self(Type::all().filter(|it| ids.contains(&it.id)).collect())
    }

    pub(super) fn has_secret(&self) -> bool {
        self.0.iter().any(|it| it.private && it.is_flag_or_group())
    }

    pub(super) fn pick(&self, dice: &mut Dice, fits: impl Fn(&Type) -> bool) -> Type {
        let fitting: Vec<Type> = self.0.iter().copied().filter(fits).collect();
        dice.pick(&fitting)
    }
}
