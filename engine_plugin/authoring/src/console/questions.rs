//! The commands that change nothing.

use cif_core::{
    Choice, Error, Fact, Happening, MemberId, Name, Question, Society, inspect::untold_signals,
};

use super::{
    COMMANDS, hindsight,
    reply::{Reply, listing, whole},
    words::Words,
};
use crate::transcript::{self, cast_changes, lines, reasons};

pub(super) fn ask<'a>(
    society: &'a Society,
    command: &str,
    words: &Words,
) -> Result<Reply<'a>, Error> {
    let member = |at: usize| words.member(society, at);
    Ok(match command {
        "help" => whole(&lines(COMMANDS, |(name, arguments, purpose)| {
            format!("{:33} {purpose}", format!("{name} {arguments}"))
        })),
        "cast" => cast(society),
        "facts" => facts(society, words.maybe_member(society)?),
        "query" => query(society, &Question::new(words.rest))?,
        "value" => match society.quantity(&Question::new(words.text()?))? {
            Some(value) => whole(&value.to_string()),
            None => whole("no value"),
        },
        "volitions" => whole(&volitions(society, member(0)?, member(1)?)?),
        "offers" => whole(&offers(society, member(0)?, member(1)?)?),
        "why" => whole(&why(society, words)?),
        "whynot" => whole(&why_not(society, words)?),
        "history" => history(society, words.maybe_member(society)?),
        "causes" => hindsight::causes(society, words)?,
        "consequences" => hindsight::consequences(society, words)?,
        "storylines" => hindsight::storylines(society, words.maybe_member(society)?),
        "storyline" => hindsight::storyline(society, words)?,
        "plan" => whole(&transcript::plan(society, member(0)?)?),
        "knows" => knows(society, member(0)?),
        "needs" => whole(&lines(society.urges(member(0)?), |(need, urge)| {
            format!("{urge:5}  {need}")
        })),
        "choices" => whole(&choices(society, member(0)?)?),
        _ => unreachable!("every other command makes a change"),
    })
}

fn cast(society: &Society) -> Reply<'_> {
    listing(society.members().map(move |(member, profile)| {
        let place = if society.is_on_stage(member) {
            ""
        } else {
            " (off stage)"
        };
        format!("{:16}{}{place}", profile.id, society.name(member))
    }))
}

fn facts(society: &Society, who: Option<MemberId>) -> Reply<'_> {
    let mut facts = society.facts();
    facts.retain(|fact| who.is_none_or(|who| fact.first == who));
    listing(facts.into_iter().map(move |fact| fact_line(society, &fact)))
}

fn fact_line(society: &Society, fact: &Fact) -> String {
    let first = id(society, fact.first);
    let text = match fact.second {
        Some(second) => format!("{}(@{first}, @{})", fact.kind.key, id(society, second)),
        None => format!("{}(@{first})", fact.kind.key),
    };
    if !fact.kind.flag {
        return format!("{text} = {}", fact.value);
    }

    let not = if fact.value == 0 { "not " } else { "" };
    match fact.steps_left {
        Some(left) => format!("{not}{text} for {left} more"),
        None => format!("{not}{text}"),
    }
}

fn query<'a>(society: &'a Society, question: &Question) -> Result<Reply<'a>, Error> {
    let bindings = society.bindings(question)?;
    if bindings.is_empty()
        && let Some(needs) = society.why_false(question)?
    {
        return Ok(whole(&format!("false: {needs}")));
    }
    let line = move |found: Vec<(Name, MemberId)>| format!("true{}", roles(society, &found));
    Ok(listing(bindings.into_iter().map(line)))
}

fn volitions(society: &Society, decider: MemberId, toward: MemberId) -> Result<String, Error> {
    let mut all: Vec<_> = society
        .volitions(decider, toward)?
        .into_iter()
        .zip(society.rulebook().intents())
        .filter(|(weight, _)| *weight != 0)
        .collect();
    all.sort_by_key(|(weight, _)| -weight);
    Ok(lines(all, |(weight, intent)| {
        format!("{weight:+5}  {intent}")
    }))
}

fn offers(society: &Society, initiator: MemberId, responder: MemberId) -> Result<String, Error> {
    Ok(lines(society.offers(initiator, responder)?, |offer| {
        format!(
            "{:+5}  {} ({}){}",
            offer.score(),
            offer.exchange().name,
            offer.intent(),
            roles(society, &offer.roles())
        )
    }))
}

fn why(society: &Society, words: &Words) -> Result<String, Error> {
    let title = Name::fold(&words.title()?);
    let mut intents = society.rulebook().intents().iter();
    if let Some(intent) = intents.find(|intent| Name::fold(&intent.to_string()) == title) {
        let decider = words.member(society, 0)?;
        let toward = words.member(society, 1)?;
        return Ok(reasons(&society.volition_reasons(decider, toward, intent)?));
    }

    let offer = society.offer(&words.the_move(society)?)?;
    let response = offer.response()?;
    let initiator = society.name(offer.initiator());
    let responder = society.name(offer.responder());
    let answer = format!(
        "{responder} answers {:+} against {}: {}",
        response.score, response.threshold, response.verdict
    );
    Ok(format!(
        "{initiator} wants it {:+}\n{}{answer}\n{}",
        offer.score(),
        reasons(&offer.reasons()?),
        reasons(&response.reasons)
    ))
}

fn why_not(society: &Society, words: &Words) -> Result<String, Error> {
    match society.offer(&words.the_move(society)?) {
        Err(Error::NotOnOffer { reason, .. }) => Ok(reason),
        offer => Ok(format!("it is on offer, at {:+}", offer?.score())),
    }
}

fn history(society: &Society, who: Option<MemberId>) -> Reply<'_> {
    let wanted = society
        .history()
        .filter(move |it| who.is_none_or(|who| it.involves(who)));
    listing(wanted.filter_map(move |it| {
        let text = history_entry(society, it);
        let id = if society.rulebook().keeps_causes() {
            format!("  #{}", it.id)
        } else {
            String::new()
        };
        (who.is_some() || !text.is_empty()).then(|| format!("{:5}  {text}{id}", it.step))
    }))
}

/// A happening retold, with a line under it for each thing that this leaves out.
fn history_entry(society: &Society, happening: &Happening) -> String {
    let mut text = society.retell(happening);
    for change in cast_changes(society, happening) {
        if text.is_empty() {
            text = change;
        } else if !text.contains(&change) {
            text.push_str("\n       * ");
            text.push_str(&change);
        }
    }
    for signal in untold_signals(happening) {
        text.push_str("\n       -> ");
        text.push_str(&society.describe_signal(signal));
    }
    for skipped in &happening.skipped {
        text.push_str("\n       skipped: ");
        text.push_str(skipped);
    }
    text
}

fn knows(society: &Society, member: MemberId) -> Reply<'_> {
    listing(society.memories(member).iter().map(move |memory| {
        let source = memory
            .source
            .map(|source| format!(" (from {})", society.name(source)))
            .unwrap_or_default();
        let text = society.retell(&memory.happening);
        format!("{:5}  {text}{source}", memory.happening.step)
    }))
}

fn choices(society: &Society, member: MemberId) -> Result<String, Error> {
    let choices = open_choices(society, member)?;
    Ok(lines((1..).zip(choices), |(number, choice)| {
        let mode = choice
            .mode
            .map(|mode| format!(" ({mode})"))
            .unwrap_or_default();
        format!("{number}. {:+} {}{mode}", choice.score, choice.title)
    }))
}

/// What could come next in a member's conversation. Nothing, if they are in none.
pub(super) fn open_choices(society: &Society, member: MemberId) -> Result<Vec<Choice>, Error> {
    match society.conversation_of(member) {
        Some(open) => society.choices(open),
        None => Ok(Vec::new()),
    }
}

fn id(society: &Society, member: MemberId) -> &str {
    society
        .profile(member)
        .map_or("?", |profile| profile.id.as_str())
}

fn roles(society: &Society, roles: &[(Name, MemberId)]) -> String {
    roles
        .iter()
        .map(|(role, member)| format!(" {role}={}", id(society, *member)))
        .collect()
}
