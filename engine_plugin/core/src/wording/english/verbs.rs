//! The forms of verbs.

use super::is_among;

/// Verbs whose past is not regular, each with that past.
const IRREGULAR: &str = "beat:beat become:became begin:began bite:bit break:broke bring:brought \
    build:built buy:bought catch:caught choose:chose come:came cut:cut do:did draw:drew \
    drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found flee:fled \
    fly:flew forget:forgot forgive:forgave get:got give:gave go:went grow:grew have:had hear:heard \
    hide:hid hit:hit hold:held hurt:hurt keep:kept know:knew lead:led leave:left lend:lent let:let \
    lose:lost make:made meet:met pay:paid put:put quit:quit read:read ride:rode run:ran say:said \
    see:saw seek:sought sell:sold send:sent set:set shoot:shot sing:sang sit:sat sleep:slept \
    speak:spoke spend:spent stand:stood steal:stole stick:stuck strike:struck swear:swore \
    take:took teach:taught tell:told think:thought throw:threw understand:understood wake:woke \
    wear:wore win:won write:wrote";

/// Past participles that are not also pasts.
const PARTICIPLES: &str = "been begun broken chosen done drawn eaten fallen forgiven forgotten \
    given gone grown hidden known seen spoken stolen sworn taken thrown worn written";

/// Verbs of two syllables that double their last letter, as those of one do.
const DOUBLING: &str = "admit begin commit control forget permit prefer regret";

/// The first irregular verb that has a word as its base form or its past, with both.
fn irregular(word: &str) -> Option<(&'static str, &'static str)> {
    if !IRREGULAR.contains(word) {
        return None;
    }
    let mut verbs = IRREGULAR
        .split(' ')
        .filter_map(|forms| forms.split_once(':'));
    verbs.find(|&(base, past)| word == base || word == past)
}

pub(super) fn is_past(word: &str) -> bool {
    let is_regular = word.len() > 3 && word.ends_with("ed") && !word.ends_with("eed");
    is_regular || word == "agreed" || irregular(word).is_some_and(|(_, past)| past == word)
}

pub(super) fn is_participle(word: &str) -> bool {
    is_past(word) || is_among(word, PARTICIPLES)
}

/// "like" for "likes". None for a word that is not shaped like such a verb.
pub(super) fn base(word: &str) -> Option<String> {
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word == "has" {
        return Some("have".to_owned());
    }
    if word.len() < 3 || ends_in(&["ss", "us", "is"]) {
        return None;
    }
    let stem = word.strip_suffix('s')?;
    Some(match word.strip_suffix("ies") {
        Some(stem) if stem.len() > 1 => format!("{stem}y"),
        _ if ends_in(&["sses", "shes", "ches", "xes", "zzes", "oes"]) => {
            word[..word.len() - 2].to_owned()
        }
        _ => stem.to_owned(),
    })
}

/// "likes" for "like".
pub(super) fn third_person(base: &str) -> String {
    let needs_e = ["s", "sh", "ch", "x", "z", "o"];
    match before_y(base) {
        _ if base == "have" => "has".to_owned(),
        Some(stem) => format!("{stem}ies"),
        None if needs_e.iter().any(|ending| base.ends_with(ending)) => format!("{base}es"),
        None => format!("{base}s"),
    }
}

/// "liked" for "like".
pub(super) fn past(base: &str) -> String {
    if let Some((_, past)) = irregular(base).filter(|&(known, _)| known == base) {
        return past.to_owned();
    }
    match before_y(base) {
        Some(stem) => format!("{stem}ied"),
        None if base.ends_with('e') => format!("{base}d"),
        None => format!("{}ed", doubled(base)),
    }
}

/// "liking" for "like".
pub(super) fn gerund(base: &str) -> String {
    match (base.strip_suffix("ie"), base.strip_suffix('e')) {
        (Some(stem), _) => format!("{stem}ying"),
        (_, Some(stem)) if !stem.ends_with('e') => format!("{stem}ing"),
        _ => format!("{}ing", doubled(base)),
    }
}

/// What comes before a final "y" that follows a consonant.
fn before_y(base: &str) -> Option<&str> {
    base.strip_suffix('y')
        .filter(|stem| !stem.ends_with(is_vowel))
}

/// The stem that "-ed" and "-ing" join: "plann" for "plan".
fn doubled(base: &str) -> String {
    let mut letters = base.chars().rev();
    let root = base.strip_prefix("un").unwrap_or(base);
    let is_short = root.matches(is_vowel).count() == 1 || is_among(base, DOUBLING);
    match (letters.next(), letters.next()) {
        (Some(last), Some(vowel)) if is_short && is_vowel(vowel) && !"aeiouwxy".contains(last) => {
            format!("{base}{last}")
        }
        _ => base.to_owned(),
    }
}

pub(super) fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter)
}
