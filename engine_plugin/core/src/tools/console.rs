//! A text console on a society.

use super::{
    matching,
    transcript::{self, changes, firing, lines, reasons},
};
use crate::{
    decide::{moves::Move, question::Question},
    error::Error,
    ids::MemberId,
    name::Name,
    perform::report::Report,
    society::Society,
};

/// Each command's name, arguments and purpose.
const COMMANDS: [(&str, &str, &str); 22] = [
    ("cast", "", "list the members"),
    ("facts", "[WHO]", "list what differs from its default"),
    ("set", "EFFECT", "change a fact: set friends(@a, @b)"),
    (
        "query",
        "CONDITIONS",
        "list every binding: query friends(x, y) and shy(y)",
    ),
    ("volitions", "A B", "what A wants from B"),
    ("offers", "A B", "A's exchanges toward B, ranked"),
    ("why", "A B EXCHANGE|INTENT", "the reasons on both sides"),
    ("whynot", "A B EXCHANGE", "why it is not on offer"),
    (
        "play",
        "A B EXCHANGE [ROLE=WHO]",
        "take a turn: play, run triggers, step",
    ),
    ("auto", "", "let the characters take a turn"),
    ("triggers", "", "run the triggers"),
    ("step", "[N]", "let steps pass"),
    ("undo", "", "take back the last change"),
    ("history", "[WHO]", "list what has happened"),
    ("knows", "WHO", "list someone's memories"),
    ("needs", "WHO", "list how pressing someone's needs are"),
    ("begin", "CONVERSATION with A B…", "open a conversation"),
    (
        "choices",
        "WHO",
        "what could come next in WHO's conversation",
    ),
    (
        "speak",
        "WHO [N]",
        "play the Nth choice, or let them choose",
    ),
    ("interrupt", "WHO", "end WHO's conversation"),
    ("stage", "WHO on|off", "move someone on or off stage"),
    ("help", "", "list the commands"),
];

/// Runs typed commands on a society, and remembers how to undo them. Names match whatever their
/// case, accents and punctuation.
#[derive(Clone, Debug, Default)]
pub struct Console {
    undo: Vec<Society>,
}

impl Console {
    /// Runs one line, and returns what to print.
    pub fn run(&mut self, society: &mut Society, line: &str) -> Result<String, Error> {
        let (command, rest) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let (command, rest) = (command.to_lowercase(), rest.trim());
        if command == "undo" {
            return self
                .undo(society)
                .map(|()| format!("back at step {}", society.step()));
        }
        let Some(&(_, arguments, _)) = COMMANDS.iter().find(|(name, ..)| *name == command) else {
            return if command.is_empty() || command.starts_with('#') {
                Ok(String::new())
            } else {
                Err(Error::unknown(
                    "command",
                    &command,
                    COMMANDS.map(|(name, ..)| name),
                ))
            };
        };
        let words = Words {
            all: rest.split_whitespace().collect(),
            rest,
            usage: format!("{command} {arguments}"),
        };
        let out = match ask(society, &command, &words)? {
            Some(out) => out,
            None => self.change(society, |society| act(society, &command, &words))?,
        };
        Ok(if out.is_empty() {
            "nothing".to_owned()
        } else {
            out.trim_end().to_owned()
        })
    }

    /// Makes a change that [`undo`](Self::undo) can take back. If it fails, nothing changes.
    pub fn change<T>(
        &mut self,
        society: &mut Society,
        change: impl FnOnce(&mut Society) -> Result<T, Error>,
    ) -> Result<T, Error> {
        const KEPT: usize = 1000;
        let mut after = society.clone();
        let result = change(&mut after)?;
        self.undo.push(std::mem::replace(society, after));
        self.undo.drain(..self.undo.len().saturating_sub(KEPT));
        Ok(result)
    }

    /// Takes back the last change, keeping the society's current rulebook.
    pub fn undo(&mut self, society: &mut Society) -> Result<(), Error> {
        let earlier = self
            .undo
            .pop()
            .ok_or_else(|| Error::Invalid("there is nothing to undo".to_owned()))?;
        let same_world = std::sync::Arc::ptr_eq(earlier.rulebook(), society.rulebook());
        *society = if same_world {
            earlier
        } else {
            earlier.reloaded(society.rulebook().clone())?.society
        };
        Ok(())
    }

    /// Where the word being typed at the end of `line` starts, and the words that it could become.
    pub fn complete(society: &Society, line: &str) -> (usize, Vec<String>) {
        let start = line.trim_end_matches(crate::name::is_word_char).len();
        let (before, typed, book) = (
            line[..start].split_whitespace().collect::<Vec<&str>>(),
            Name::fold(&line[start..]),
            society.rulebook(),
        );
        let members = || {
            society
                .members()
                .map(|(_, profile)| profile.id.to_string())
                .collect()
        };
        let options: Vec<String> = match before[..] {
            [] => COMMANDS
                .iter()
                .map(|(name, ..)| (*name).to_owned())
                .collect(),
            ["set" | "query", ..] if !line[..start].ends_with('@') => book
                .types()
                .iter()
                .map(|kind| kind.key.to_string())
                .collect(),
            ["why" | "whynot" | "play", _, _] => book
                .exchanges()
                .iter()
                .map(|exchange| exchange.name.to_string())
                .collect(),
            ["begin"] => book
                .conversations()
                .iter()
                .map(|conversation| conversation.name.to_string())
                .collect(),
            _ => members(),
        };
        (
            start,
            options
                .into_iter()
                .filter(|option| Name::fold(option).starts_with(&typed))
                .collect(),
        )
    }
}

struct Words<'a> {
    all: Vec<&'a str>,
    rest: &'a str,
    usage: String,
}

impl Words<'_> {
    fn misuse(&self) -> Error {
        Error::Invalid(format!("usage: {}", self.usage))
    }

    fn member(&self, society: &Society, at: usize) -> Result<MemberId, Error> {
        matching::member(society, self.all.get(at).ok_or_else(|| self.misuse())?)
    }

    fn maybe_member(&self, society: &Society) -> Result<Option<MemberId>, Error> {
        self.all
            .first()
            .map(|_| self.member(society, 0))
            .transpose()
    }

    fn number(&self, at: usize) -> Result<Option<usize>, Error> {
        let number = |word: &&str| {
            word.parse()
                .ok()
                .filter(|number| (1..=crate::limits::STEPS as usize).contains(number))
                .ok_or_else(|| self.misuse())
        };
        self.all.get(at).map(number).transpose()
    }

    /// The words after the pair, apart from `role=who`.
    fn title(&self) -> Result<String, Error> {
        let words: Vec<&str> = self
            .all
            .iter()
            .skip(2)
            .copied()
            .filter(|word| !word.contains('='))
            .collect();
        if words.is_empty() {
            Err(self.misuse())
        } else {
            Ok(words.join(" "))
        }
    }

    fn the_move(&self, society: &Society) -> Result<Move, Error> {
        let the_move = Move::new(
            self.member(society, 0)?,
            self.member(society, 1)?,
            matching::exchange(society, &self.title()?)?,
        );
        self.all
            .iter()
            .filter_map(|word| word.split_once('='))
            .try_fold(the_move, |the_move, (role, who)| {
                Ok(the_move.with(role, matching::member(society, who)?))
            })
    }
}

/// Runs a command that changes nothing. `None` if it is not one.
fn ask(society: &Society, command: &str, words: &Words) -> Result<Option<String>, Error> {
    let id = |member: MemberId| {
        society
            .profile(member)
            .map_or("?", |profile| profile.id.as_str())
    };
    let roles = |roles: &[(Name, MemberId)]| {
        roles
            .iter()
            .map(|(role, member)| format!(" {role}={}", id(*member)))
            .collect::<String>()
    };
    let member = |at: usize| words.member(society, at);
    Ok(Some(match command {
        "help" => lines(COMMANDS, |(name, arguments, purpose)| {
            format!("{:34}{purpose}", format!("{name} {arguments}"))
        }),
        "cast" => lines(society.members(), |(member, profile)| {
            format!(
                "{:16}{}{}",
                profile.id,
                profile.name,
                if society.is_on_stage(member) {
                    ""
                } else {
                    " (off stage)"
                }
            )
        }),
        "facts" => {
            let who = words.maybe_member(society)?;
            lines(
                society
                    .facts()
                    .into_iter()
                    .filter(|fact| who.is_none_or(|who| fact.first == who)),
                |fact| {
                    let text = format!(
                        "{}(@{}{})",
                        fact.kind.key,
                        id(fact.first),
                        fact.second
                            .map(|second| format!(", @{}", id(second)))
                            .unwrap_or_default()
                    );
                    match (fact.kind.flag, fact.value, fact.steps_left) {
                        (false, value, _) => format!("{text} = {value}"),
                        (true, value, left) => format!(
                            "{}{text}{}",
                            if value == 0 { "not " } else { "" },
                            left.map(|left| format!(" for {left} more"))
                                .unwrap_or_default()
                        ),
                    }
                },
            )
        }
        "query" => {
            let question = Question::new(words.rest);
            society.why_false(&question)?.map_or(
                Ok::<_, Error>(lines(society.bindings(&question)?, |found| {
                    format!("true{}", roles(&found))
                })),
                |needs| Ok(format!("false: {needs}")),
            )?
        }
        "volitions" => {
            let mut all: Vec<_> = society
                .volitions(member(0)?, member(1)?)?
                .into_iter()
                .zip(society.rulebook().intents())
                .filter(|(weight, _)| *weight != 0)
                .collect();
            all.sort_by_key(|(weight, _)| -weight);
            lines(all, |(weight, intent)| format!("{weight:+5}  {intent}"))
        }
        "offers" => lines(society.offers(member(0)?, member(1)?)?, |offer| {
            format!(
                "{:+5}  {} ({}){}",
                offer.score(),
                offer.exchange().name,
                offer.intent(),
                roles(&offer.roles())
            )
        }),
        "why" => {
            let title = Name::fold(&words.title()?);
            if let Some(intent) = society
                .rulebook()
                .intents()
                .iter()
                .find(|intent| Name::fold(&intent.to_string()) == title)
            {
                return Ok(Some(reasons(&society.volition_reasons(
                    member(0)?,
                    member(1)?,
                    intent,
                )?)));
            }
            let offer = society.offer(&words.the_move(society)?)?;
            let (response, [initiator, responder]) = (
                offer.response()?,
                [offer.initiator(), offer.responder()].map(|member| society.name(member)),
            );
            let answer = format!(
                "{responder} answers {:+} against {}: {}",
                response.score, response.threshold, response.verdict
            );
            format!(
                "{initiator} wants it {:+}\n{}{answer}\n{}",
                offer.score(),
                reasons(&offer.reasons()?),
                reasons(&response.reasons)
            )
        }
        "whynot" => match society.offer(&words.the_move(society)?) {
            Err(Error::NotOnOffer { reason, .. }) => reason,
            offer => format!("it is on offer, at {:+}", offer?.score()),
        },
        "history" => {
            let who = words.maybe_member(society)?;
            lines(
                society.history().filter(|it| {
                    who.map_or(!society.retell(it).is_empty(), |who| it.involves(who))
                }),
                |it| format!("{:5}  {}", it.step, society.retell(it)),
            )
        }
        "knows" => lines(society.memories(member(0)?), |memory| {
            let source = memory
                .source
                .map(|source| format!(" (from {})", society.name(source)))
                .unwrap_or_default();
            format!(
                "{:5}  {}{source}",
                memory.happening.step,
                society.retell(&memory.happening)
            )
        }),
        "needs" => lines(society.urges(member(0)?), |(need, urge)| {
            format!("{urge:5}  {need}")
        }),
        "choices" => {
            let choices = society
                .conversation_of(member(0)?)
                .map(|open| society.choices(open))
                .transpose()?
                .unwrap_or_default();
            lines((1..).zip(choices), |(number, choice)| {
                format!(
                    "{number}. {:+} {}{}",
                    choice.score,
                    choice.title,
                    choice
                        .mode
                        .map(|mode| format!(" ({mode})"))
                        .unwrap_or_default()
                )
            })
        }
        _ => return Ok(None),
    }))
}

fn act(society: &mut Society, command: &str, words: &Words) -> Result<String, Error> {
    Ok(match command {
        "set" => {
            let played = society.report(&Report::new("console", [words.rest]))?;
            changes(society, &played.happening)
        }
        "play" | "auto" => {
            let the_move = if command == "play" {
                Some(words.the_move(society)?)
            } else {
                society.draw_move()?
            };
            let turn = the_move
                .map(|the_move| society.take_turn(&the_move))
                .transpose()?;
            transcript::turn_script(society, &turn.unwrap_or_default())
        }
        "triggers" => society
            .run_triggers()?
            .iter()
            .map(|happening| firing(society, happening))
            .collect(),
        "step" => {
            let expired: Vec<_> = (0..words.number(0)?.unwrap_or(1))
                .filter_map(|_| society.advance().expired)
                .collect();
            expired
                .iter()
                .map(|happening| changes(society, happening))
                .collect::<String>()
                + &format!("now at step {}", society.step())
        }
        "begin" => {
            let (name, cast) = words
                .rest
                .rsplit_once(" with ")
                .ok_or_else(|| words.misuse())?;
            let name = matching::pick(
                "conversation",
                name,
                society
                    .rulebook()
                    .conversations()
                    .iter()
                    .map(|it| (it.name.as_str(), it.name.clone())),
            )?;
            let cast: Vec<MemberId> = cast
                .split_whitespace()
                .map(|who| matching::member(society, who))
                .collect::<Result<_, _>>()?;
            society
                .begin(&name, &cast)
                .map(|()| format!("{name} has begun"))?
        }
        "speak" => {
            let member = words.member(society, 0)?;
            let choices = society
                .conversation_of(member)
                .map(|open| society.choices(open))
                .transpose()?
                .unwrap_or_default();
            let choice = words
                .number(1)?
                .map(|number| choices.get(number - 1).ok_or_else(|| words.misuse()))
                .transpose()?;
            let spoken = society.speak(member, choice)?;
            spoken
                .played
                .iter()
                .map(|played| transcript::script(society, played))
                .collect::<String>()
                + if spoken.ended {
                    "it is over"
                } else {
                    "it goes on"
                }
        }
        "interrupt" => society
            .interrupt(words.member(society, 0)?)
            .map(|open| format!("{} is over", open.name))
            .unwrap_or_default(),
        _ => {
            let on_stage = matching::pick(
                "word",
                words.all.get(1).ok_or_else(|| words.misuse())?,
                [("on", true), ("off", false)],
            )?;
            society
                .set_on_stage(words.member(society, 0)?, on_stage)
                .map(|()| "done".to_owned())?
        }
    })
}
