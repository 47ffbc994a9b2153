//! What a quiz asks: that two go-betweens change what one student thinks of another.

use bevy::prelude::Result;
use bevy_cif::cif::{MemberId, MemberKind, Offer, Profile, Question, Society, Verdict};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

const TEMPLATE: &str = include_str!("story.ron");
const SETTINGS: [&str; 5] = [
    "hallway",
    "cafeteria",
    "library",
    "bleachers",
    "parking_lot",
];
const RULE: &str = "You may move only {$c} and {$d}. Show your working.";
const SPARE_TURNS: u32 = 1;
/// How far down someone's offers one may be, and still be brought among their cards.
const NEAR: usize = 7;

/// A change in `$a`'s opinion of `$b`. Two well-placed remarks would make it, and one would not.
struct Kind {
    opinion: &'static str,
    by: i32,
    given: &'static str,
    task: &'static str,
    check: &'static str,
    question: &'static str,
    passed: &'static str,
    failed: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind {
        opinion: "buddy",
        by: 25,
        given: "buddy($a, $b) <= 40",
        task: "Warm $a to $b",
        check: "$a's fondness for $b is $target or more",
        question: "{$a} has shared a building with {$b} for years, and thinks of it as a commute. Warm things up.",
        passed: "{!approach($a, $b)}{!reach_out($a)}{$a} saves {$b} a seat. {$b} checks it for glue, and then sits down.",
        failed: "{!shrug($a)}{$a} nods to {$b}, as to someone who was once in the same lift.",
    },
    Kind {
        opinion: "romance",
        by: 25,
        given: "romance($a, $b) <= 40 and not dating($a, _) and not dating($b, _)",
        task: "Make $a notice $b",
        check: "$a's attraction to $b is $target or more",
        question: "{$a} has never once thought about {$b} in that way. Arrange for it to be hard to stop.",
        passed: "{!approach($a, $b)}{!recoil($a)}{$b} says hello. {$a} replies 'you too', and walks into a bin.",
        failed: "{!walk_off($b)}{$b} goes to class. {$a} gazes dreamily into the distance, and is thinking about lunch.",
    },
    Kind {
        opinion: "cool",
        by: 25,
        given: "cool($a, $b) <= 40",
        task: "Impress $a with $b",
        check: "$a's respect for $b is $target or more",
        question: "{$a} does not rate {$b}. {$b} is not going to improve, so you will have to work on {$a}.",
        passed: "{!approach($a, $b)}{!point($a)}{$a} asks {$b} for advice, and writes it down. It is 'hm'.",
        failed: "{!fold_arms($a)}{$a} still can't see what the fuss is about. In fairness, there hasn't been one.",
    },
    Kind {
        opinion: "cool",
        by: -25,
        given: "cool($a, $b) >= 55",
        task: "Take $b off $a's pedestal",
        check: "$a's respect for $b is $target or less",
        question: "{$a} thinks the world of {$b}. The world would like it back.",
        passed: "{!turn_away($a)}{$b} says something. {$a} considers it on its merits, and both of them feel the draught.",
        failed: "{!cheer($a)}{$b} sneezes. {$a} thinks that it was a very strong sneeze.",
    },
];

pub(super) struct Problem {
    kind: &'static Kind,
    /// Whose opinion it is, whom it is of, and the two go-betweens.
    cast: [Profile; 4],
    /// The first two.
    pair: [MemberId; 2],
    target: i32,
    setting: &'static str,
}

impl Problem {
    /// None if the kind that is drawn doesn't suit the people, or is hopeless at a glance.
    pub(super) fn draw(school: &Society, rng: &mut impl Rng) -> Result<Option<Self>> {
        let cast = school.rulebook().cast();
        let mut students = Vec::from_iter(cast.filter(|it| it.kind == MemberKind::Character));
        students.shuffle(rng);
        let cast = students
            .first_chunk()
            .ok_or("a quiz takes four students")?
            .map(Profile::clone);
        let kind = KINDS.choose(rng).ok_or("there are no kinds")?;
        let setting = SETTINGS.choose(rng).ok_or("there are no settings")?;

        let (a, b) = (school.member(&cast[0].id)?, school.member(&cast[1].id)?);
        let target = school.fact(kind.opinion, a, Some(b))?.value + kind.by;
        let problem = Self {
            kind,
            cast,
            pair: [a, b],
            target,
            setting,
        };
        let suits = school.holds(&Question::new(problem.with_ids(kind.given)))?;
        Ok((suits && problem.has_a_lever(school)?).then_some(problem))
    }

    /// Whether a go-between is near to saying something that would do half of the job.
    fn has_a_lever(&self, school: &Society) -> Result<bool> {
        let [a, b] = self.pair;
        let opinion = |society: &Society| {
            society
                .fact(self.kind.opinion, a, Some(b))
                .map(|it| it.value)
        };
        for helper in &self.cast[2..] {
            let helper = school.member(&helper.id)?;
            for offer in school.offers(helper, a)?.iter().take(NEAR) {
                let castings = school.castings(helper, a, &offer.exchange().name)?;
                let Some(about_b) = castings.iter().find(|it| self.has_both(it)) else {
                    continue;
                };
                let mut trial = school.clone();
                trial.play(&about_b.to_move().with_verdict(Verdict::Accept))?;
                if 2 * (opinion(&trial)? - opinion(school)?) / self.kind.by >= 1 {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether an offer is made to one of the pair about the other, or is about them both.
    pub(super) fn has_both(&self, offer: &Offer) -> bool {
        let roles = offer.roles();
        let is_in =
            |member| member == offer.responder() || roles.iter().any(|&(_, other)| other == member);
        self.pair.into_iter().all(is_in)
    }

    /// The text of a file that holds its story.
    pub(super) fn story(&self, seed: u64, par: u32) -> Result<String> {
        let Kind { opinion, by, .. } = self.kind;
        let goal = format!(
            "{opinion}($a, $b) {} $target",
            if *by > 0 { ">=" } else { "<=" }
        );
        let ids = Vec::from_iter(self.cast.iter().map(|it| &it.id));
        let texts = [
            ("title", format!("Pop Quiz {seed}")),
            ("star", ids[0].to_string()),
            ("setting", self.setting.to_owned()),
            ("task", self.with(self.kind.task, |it| it.name.to_string())),
            (
                "check",
                self.with(self.kind.check, |it| it.name.to_string()),
            ),
            ("goal", self.with_ids(&goal)),
            ("question", self.with_ids(self.kind.question)),
            ("rule", self.with_ids(RULE)),
            ("passed", self.with_ids(self.kind.passed)),
            ("failed", self.with_ids(self.kind.failed)),
        ];
        let mut blanks = vec![
            ("par", par.to_string()),
            ("turns", (par + SPARE_TURNS).to_string()),
            ("cast", ron::to_string(&ids)?),
            ("helpers", ron::to_string(&ids[2..])?),
        ];
        for (blank, text) in texts {
            blanks.push((blank, ron::to_string(&text)?));
        }
        Ok(fill(TEMPLATE, &blanks))
    }

    fn with_ids(&self, text: &str) -> String {
        self.with(text, |it| format!("@{}", it.id))
    }

    fn with(&self, text: &str, word: impl Fn(&Profile) -> String) -> String {
        let people = ["a", "b", "c", "d"]
            .into_iter()
            .zip(self.cast.iter().map(word));
        fill(
            text,
            &Vec::from_iter(people.chain([("target", self.target.to_string())])),
        )
    }
}

/// Replaces each `$blank` in one pass, so that what is filled in stays as it is.
fn fill(template: &str, blanks: &[(&str, String)]) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (word, rest) = part.split_at(
            part.find(|c: char| !c.is_ascii_lowercase())
                .unwrap_or(part.len()),
        );
        text.extend(
            blanks
                .iter()
                .filter(|(blank, _)| *blank == word)
                .map(|(_, value)| value.as_str()),
        );
        text.push_str(rest);
    }
    text
}
