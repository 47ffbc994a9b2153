//! A whole world, one item to a line: its manifest, cast, past and the rest.

use super::{
    Density, PERSONALITIES, Scope, Writer,
    host::HOST_ITEMS,
    lives::LIVELY_ITEMS,
    motives::Minds,
    schema::{self, SCHEMA},
    spotlight,
};

const PROPS: &str = r#"Item(id: "rose", traits: ["fancy"]), Item(id: "sock"), Thing(id: "club"), Thing(id: "park"),"#;

impl Writer {
    pub(super) fn world(&mut self) -> String {
        let minds = self.minds();
        let mut items = vec![self.manifest(), SCHEMA.to_owned()];
        items.extend(schema::groups());
        if self.shape.hosted {
            items.push(HOST_ITEMS.to_owned());
        }
        if self.shape.lively {
            items.push(LIVELY_ITEMS.to_owned());
        }
        if self.shape.storied {
            items.extend(self.storylines());
        }
        if self.shape.lively {
            items.extend(self.named_quantities());
        }
        items.extend(self.named_conditions());
        items.extend(self.cast(minds));
        items.extend(self.backstory());
        items.extend(self.motives(minds));
        items.extend((0..self.shape.rules).map(|_| self.rule()));
        if !self.is_simple() && self.includes() {
            items.push(self.solo_rule());
        }
        items.extend(self.exchanges());
        if minds.conversations {
            items.push(self.chat());
            items.push(self.meeting());
        }
        items.extend((0..self.shape.triggers).map(|number| self.trigger(number)));
        if self.shape.lively {
            items.extend((0..self.shape.triggers).map(|number| self.reaction(number)));
        }
        if self.shape.storied && self.dice.one_in(2) {
            items.push(self.ambition());
        }
        format!("[\n{}\n]", items.join("\n"))
    }

    fn manifest(&mut self) -> String {
        let name = self.palette.name();
        let horizon = self.shape.horizon;
        let cascade = self.dice.one_in(3);
        let lowest = self.dice.pick(&["None", "None", "0"]);
        let memory = self.dice.pick(&[1, 2, 3, 3, 10]);
        let witnesses = self.dice.pick(&["Involved", "OnStage", "Sharing(\"at\")"]);
        format!(
            "World(format: 1, name: {name:?}, horizon: {horizon:?}, cascade: {cascade}, \
             lowest_score: {lowest}, memory: {memory}, witnesses: {witnesses}, lately: 2),"
        )
    }

    fn cast(&mut self, minds: Minds) -> Vec<String> {
        let mut cast: Vec<String> = (0..self.shape.cast)
            .map(|number| self.character(number, minds))
            .collect();
        let at = self.dice.pick(&[0, cast.len()]);
        cast.insert(at, PROPS.to_owned());
        cast
    }

    fn character(&mut self, number: usize, minds: Minds) -> String {
        let item = self.dice.pick(&["rose", "sock"]);
        let place = self.dice.pick(&["club", "park"]);
        let mut fields = format!("facts: {{\"likes\": [{item:?}], \"at\": [{place:?}]}}");
        if number > 3 && self.dice.one_in(40) {
            fields += ", on_stage: false";
        }
        if minds.personalities && self.dice.one_in(2) {
            fields += &format!(", personality: {:?}", self.dice.pick(&PERSONALITIES));
        }
        if (minds.personalities || minds.needs) && self.dice.one_in(3) {
            fields += &format!(", {}", self.mind(minds));
        }
        if self.is_lively(6) {
            fields += ", player: true";
        }
        format!("Character(id: \"p{number}\", {fields}),")
    }

    fn backstory(&mut self) -> Vec<String> {
        let ids: Vec<String> = (0..self.shape.cast).map(|at| format!("@p{at}")).collect();
        let everyone: Vec<&str> = ids.iter().map(String::as_str).collect();
        let leads = spotlight(&everyone);
        let mut items = vec!["Start([\"friends(@p0, @p1)\", \"awe(@p1, @p2) = 70\"]),".to_owned()];

        for ago in [3, 1, 0] {
            let mut effects = self.effects_among(&everyone);
            if leads.len() < everyone.len() {
                effects.extend(self.effects_among(&leads));
                effects.extend(self.effects_among(&leads));
            }
            // Every belief scans its memories, so long happenings are slow.
            for effects in effects.chunks(4) {
                let witnesses = self.sometimes(3, "witnesses: [\"p2\"], ");
                items.push(format!(
                    "Backstory(ago: {ago}, {witnesses}then: {effects:?}),"
                ));
            }
        }
        items
    }

    fn effects_among(&mut self, people: &[&str]) -> Vec<String> {
        let count = match self.shape.density {
            Density::Dense => people.len() * 4,
            Density::Sparse => people.len().div_ceil(2),
        };
        let scope = Scope::new(people, 0);
        (0..count).map(|_| self.effect(&scope)).collect()
    }
}
