//! Reads the translation of a name: `die Bäckerei | f | dative=der Bäckerei`.

use crate::{
    compile::agreement::unknown_form,
    diagnostic::Problem,
    name::Name,
    rulebook::{
        grammar::{Language, Noun},
        profile::{MemberKind, Profile},
    },
    span::Span,
    syntax::{Text, template::Dialect},
};

const UNJOINED: &str = "unjoined";

/// As much of a name as is sound, and what is wrong with it or missing from it.
pub(super) fn read(language: &Language, profile: &Profile, text: &Text) -> (Noun, Vec<Problem>) {
    let mut start = 0;
    let mut parts = text.as_str().split('|').map(|part| {
        let span = text.span_of(start..start + part.len());
        start += part.len() + 1;
        (part.trim(), span)
    });

    let name = parts.next().map_or("", |(name, _)| name);
    if name.is_empty() || text.as_str().contains(['{', '}']) {
        let problem = Problem::error(
            text.span,
            "expected a name with no tags, and then any `| feature` or `| form=words`",
        );
        return (Noun::default(), vec![problem]);
    }
    let mut noun = Noun {
        name: name.into(),
        ..Noun::default()
    };
    let mut problems =
        Vec::from_iter(parts.filter_map(|(part, span)| add(language, &mut noun, part, span).err()));
    if problems.is_empty() {
        problems.extend(lack(language, profile, &noun, text.span));
    }
    (noun, problems)
}

fn add(language: &Language, noun: &mut Noun, part: &str, span: Span) -> Result<(), Problem> {
    if let Some((form, words)) = part.split_once('=') {
        let form = Name::from(form.trim());
        if !language.forms.contains_key(&form) {
            return Err(unknown_form(language, &form, span));
        }
        noun.forms.insert(form, words.trim().into());
        return Ok(());
    }

    let genders = language.genders.iter().map(|(gender, _)| gender.as_str());
    for feature in part.split_whitespace().map(Name::from) {
        match feature.as_str() {
            "sg" | "pl" => noun.is_plural = Some(feature == "pl"),
            UNJOINED => noun.is_unjoined = true,
            _ if genders.clone().any(|gender| feature == gender) => noun.gender = Some(feature),
            _ => {
                return Err(Problem::unknown(
                    span,
                    "feature",
                    &feature,
                    genders.chain(["sg", "pl", UNJOINED]),
                ));
            }
        }
    }
    Ok(())
}

/// What the language can't work out for itself. A thing's pronouns say nothing of its gender in another language.
fn lack(language: &Language, profile: &Profile, noun: &Noun, span: Span) -> Option<Problem> {
    let name = &noun.name;
    let has_genders = language.dialect == Dialect::Declared && language.genders.len() > 1;
    if has_genders && profile.kind != MemberKind::Character && noun.gender.is_none() {
        let genders = Vec::from_iter(
            language
                .genders
                .iter()
                .map(|(gender, _)| format!("`| {gender}`")),
        );
        let problem = Problem::error(span, format!("“{name}” needs a gender"));
        return Some(problem.help(format!("add one of {}", genders.join(", "))));
    }

    let features = language.features(Some(profile), Some(noun));
    let forms = language.forms.keys().map(Name::as_str);
    let missing =
        Vec::from_iter(forms.filter(|form| language.form(form, features, Some(noun)).is_none()));
    let first = missing.first()?;
    let problem = Problem::error(
        span,
        format!("“{name}” lacks the form `{}`", missing.join("`, `")),
    );
    Some(problem.help(format!("add `| {first}=…`")))
}
