//! Needs, personalities, goals and status rules.

use super::{
    Writer,
    rules::{INTENTS, When},
};

/// The personalities of every world that has motives.
pub(crate) const PERSONALITIES: [&str; 3] = ["meek", "keen", "wild"];

/// Which of the optional parts of a mind a world has.
#[derive(Clone, Copy)]
pub(super) struct Minds {
    pub needs: bool,
    pub personalities: bool,
    pub conversations: bool,
    pub status_rule: bool,
}

impl Writer {
    /// Draws the parts, and puts what they read into the palette.
    pub(super) fn minds(&mut self) -> Minds {
        let minds = Minds {
            needs: self.has_part(),
            personalities: self.has_part(),
            conversations: self.has_part(),
            status_rule: self.has_part(),
        };
        if minds.needs {
            for id in [
                "chatter",
                "chatter_intensity",
                "appetite",
                "appetite_intensity",
            ] {
                self.palette.add(id);
            }
        }
        if minds.personalities || minds.status_rule {
            for id in ["friends", self.dice.pick(&["lovers", "warmth", "awe"])] {
                self.palette.add(id);
            }
        }
        minds
    }

    fn has_part(&mut self) -> bool {
        !self.is_simple() && self.includes() && !self.dice.one_in(4)
    }

    pub(super) fn motives(&mut self, minds: Minds) -> Vec<String> {
        let mut items = Vec::new();
        if minds.needs {
            items.push(self.needs());
        }
        if minds.personalities {
            for id in PERSONALITIES {
                let traits = self.dice.pick(&["", "\"bold\"", "\"spy\""]);
                let mind = self.mind(minds);
                items.push(format!(
                    "Personality(id: {id:?}, traits: [{traits}], {mind}),"
                ));
            }
        }
        if minds.status_rule {
            items.push(self.status_rule());
        }
        items
    }

    fn needs(&mut self) -> String {
        let initiative = self.sometimes(2, "initiative: \"chatter\", ");
        let social = self.dice.several(&INTENTS, 2);
        let greedy = self.dice.pick(&["raise wealth", "start friends"]);
        format!(
            "Needs(growth: 7, {initiative}types: [(id: \"chatter\", wants: {social:?}), \
             (id: \"appetite\", growth: 15, wants: [{greedy:?}], high: [\"bold\"], \
             low: [\"shy\"])]),"
        )
    }

    /// The fields that a personality and a character have in common.
    pub(super) fn mind(&mut self, minds: Minds) -> String {
        let focus = self
            .dice
            .pick(&["Even", "Proportional", "Keen", "Strongest"]);
        let combine = self.dice.pick(&["Sum", "Max", "Mean"]);
        let goals: Vec<String> = (0..self.dice.below(3)).map(|_| self.goal()).collect();
        let mut fields = format!(
            "focus: {focus}, combine: {combine}, goals: [{}]",
            goals.join(", ")
        );
        if minds.needs {
            let chatter = self.dice.pick(&[-80, 0, 30, 90]);
            let appetite = self.dice.pick(&[-60, 40, 70]);
            fields += &format!(", needs: {{\"chatter\": {chatter}, \"appetite\": {appetite}}}");
        }
        if minds.conversations {
            let conversation = self.dice.pick(&["Chat", "Meeting"]);
            fields += &format!(", tendencies: {{{conversation:?}: {}}}", self.weight());
        }
        fields
    }

    fn goal(&mut self) -> String {
        let wants = self.dice.pick(&[
            "start friends",
            "start friends",
            "start lovers",
            "raise warmth",
            "lower awe",
            "raise wealth",
        ]);
        let toward = self
            .dice
            .pick(&["", "", "toward: \"p0\", ", "toward: \"p2\", "]);
        format!("(wants: {wants:?}, {toward}weight: {})", self.weight())
    }

    fn status_rule(&mut self) -> String {
        let pair = self.scope(&["i", "r"]);
        let flag = self.dice.pick(&["friends", "friends", "lovers"]);
        let When {
            conditions: mut when,
            scope,
        } = self.when(&pair, &["o"]);
        if when.is_empty() || self.dice.one_in(2) {
            // Something that an intent can help with makes a subgoal.
            let helped = match self.dice.below(3) {
                0 if scope.loops > 0 => "double(i, r)",
                1 => "not rivals(i, r)",
                _ => "warmth(i, r) >= 40",
            };
            when.push(helped.to_owned());
        }
        let wanted = self.gate(&pair, &["u"]).conditions;
        format!("StatusRule(flag: {flag:?}, when: {when:?}, wanted: {wanted:?}, weight: 4),")
    }
}
