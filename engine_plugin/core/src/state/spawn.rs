//! Makes new characters from templates.

use super::{
    State,
    draw::{Dice, Purpose},
};
use crate::{
    error::Error,
    ids::MemberId,
    name::Name,
    rulebook::{
        profile::{Profile, Pronouns},
        template::{Template, is_numeral},
    },
};

impl State {
    /// Adds a character, whose name and first facts are drawn from the seed.
    pub(crate) fn spawn(&mut self, template: &Template) -> Result<MemberId, Error> {
        let dice = Dice::of_step(self, Purpose::Spawn).salted(self.cast.next_id.into());
        let (name, pronouns) = self.new_name(template, dice);
        let member = self.join(Profile {
            pronouns,
            about: template.about.clone(),
            personality: template.personality.clone(),
            ..Profile::new(self.new_id(template), name)
        })?;
        self.set_on_stage(member, template.on_stage)?;

        let own = [self.cast.require(member)?; 2];
        for (salt, &(of, chance)) in (1..).zip(&template.traits) {
            if (dice.below(salt, 100) as i32) < chance {
                self.preset(of, own, 1);
            }
        }
        for (salt, (of, range)) in (1 << 32..).zip(&template.numbers) {
            let values = u64::from(range.end().abs_diff(*range.start())) + 1;
            self.preset(*of, own, range.start() + dice.below(salt, values) as i32);
        }
        Ok(member)
    }

    /// `child_12`, for the twelfth member ever to join.
    fn new_id(&self, template: &Template) -> Name {
        let mut id = format!("{}_{}", template.id, self.cast.next_id + 1);
        while self.cast.called(&id).is_some() || self.book.cast_index.contains_key(id.as_str()) {
            id.push('_');
        }
        id.into()
    }

    /// One of the names that fewest have, with a numeral if anyone does: "Aldric II".
    fn new_name(&self, template: &Template, dice: Dice) -> (Name, Pronouns) {
        let bearers = |name: &Name| {
            let rests = self
                .cast
                .present()
                .filter_map(|(_, member)| member.profile.name.strip_prefix(name.as_str()));
            rests
                .filter(|rest| rest.is_empty() || is_numeral(rest))
                .count()
        };
        let mut names: Vec<_> = template
            .names
            .iter()
            .map(|entry| (bearers(&entry.0), entry))
            .collect();
        let fewest = names.iter().map(|&(bearers, _)| bearers).min().unwrap_or(0);
        names.retain(|&(bearers, _)| bearers == fewest);
        let (_, (name, pronouns)) = dice.pick(0, &names).expect("a template should have a name");
        match fewest {
            0 => (name.clone(), pronouns.clone()),
            _ => (
                format!("{name} {}", roman(fewest + 1)).into(),
                pronouns.clone(),
            ),
        }
    }
}

fn roman(mut number: usize) -> String {
    const VALUES: [usize; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let letters = "M CM D CD C XC L XL X IX V IV I".split(' ');
    let mut numeral = String::new();
    for (value, letters) in VALUES.into_iter().zip(letters) {
        numeral.push_str(&letters.repeat(number / value));
        number %= value;
    }
    numeral
}
