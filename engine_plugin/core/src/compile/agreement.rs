//! Checks the forms and agreements of a text against its language.

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::grammar::{FEATURES, Language},
    span::Span,
    syntax::{
        condition::Arg,
        mention::Form,
        template::{Arm, Dialect, Piece, Subject, flattened},
    },
};

/// Every class that whole numbers of everyday size fall in has a member below this.
const SAMPLE_COUNTS: i64 = 120;

/// What is wrong with a text's grammar. `is_count` tells the names that stand for numbers.
pub(crate) fn check(
    language: &Language,
    pieces: &[Piece],
    is_count: impl Fn(&Name) -> bool,
) -> Vec<Problem> {
    if language.dialect == Dialect::Plain {
        return Vec::new();
    }
    let check_piece = |piece: &Piece| match piece {
        Piece::Mention(_, Form::Declared(form, span)) if !language.forms.contains_key(form) => {
            vec![unknown_form(language, form, *span)]
        }
        Piece::Mention(who, Form::Possessive(_)) if language.dialect == Dialect::Declared => {
            let problem = Problem::error(who.span(), "`'s` is English");
            vec![problem.help("use a word of this language, or one of its forms")]
        }
        Piece::Agreement(Subject::Amount(_), arms, span) => check_classes(language, arms, *span),
        Piece::Agreement(Subject::Named(Arg::Role(name)), arms, span) if is_count(&name.name) => {
            check_classes(language, arms, *span)
        }
        Piece::Agreement(_, arms, span) => {
            let mut problems = check_features(language, arms);
            if problems.is_empty() {
                problems.extend(gap(language, arms, *span));
            }
            problems
        }
        _ => Vec::new(),
    };
    flattened(pieces)
        .into_iter()
        .flat_map(check_piece)
        .collect()
}

pub(crate) fn unknown_form(language: &Language, form: &str, span: Span) -> Problem {
    let advice = if form.contains('/') {
        "words that agree are written `{r: f=…|…}`".to_owned()
    } else {
        format!(
            "forms are declared in `Language(id: \"{}\", forms: …)`",
            language.id
        )
    };
    let known = language.forms.keys().map(Name::as_str);
    Problem::unknown_with_advice(span, "form", form, known, Some(&advice))
}

/// Finds unknown features, and words that nobody can get.
pub(super) fn check_features<T>(language: &Language, arms: &[Arm<T>]) -> Vec<Problem> {
    let genders = language.genders.iter().map(|(gender, _)| gender.as_str());
    let known = Vec::from_iter(genders.chain(FEATURES));
    let mut unserved = language.all_features();

    let check_arm = |arm: &Arm<T>| {
        if let Some(unknown) = arm.features.iter().find(|it| !known.contains(&it.as_str())) {
            return Some(Problem::unknown(
                arm.span,
                "feature",
                unknown,
                known.iter().copied(),
            ));
        }
        let before = unserved.len();
        unserved.retain(|features| features.pick(std::slice::from_ref(arm)).is_none());
        let problem = Problem::error(arm.span, "nobody can get these words");
        let help = "the first words that fit are used, so put `f pl` before `f`";
        (unserved.len() == before).then(|| problem.help(help))
    };
    arms.iter().filter_map(check_arm).collect()
}

/// Someone for whom an agreement has no words.
fn gap<T>(language: &Language, arms: &[Arm<T>], span: Span) -> Option<Problem> {
    let unserved = language
        .all_features()
        .into_iter()
        .find(|it| it.pick(arms).is_none())?;
    let features = unserved.words().join(" ").replace("  ", " ");
    let problem = Problem::error(span, format!("this has no words for `{features}`"));
    Some(problem.help("end it with words that have no features, for everyone else"))
}

/// Finds unknown plural classes, and those that have no words. The last words may stand for one class.
fn check_classes<T>(language: &Language, arms: &[Arm<T>], span: Span) -> Vec<Problem> {
    let class_of = |count| (count, language.plural_class(count));
    let samples = Vec::from_iter((0..SAMPLE_COUNTS).map(class_of));
    let classes_of = |samples: &[(i64, &'static str)]| {
        let mut classes = Vec::from_iter(samples.iter().map(|&(_, class)| class));
        classes.sort_unstable();
        classes.dedup();
        classes
    };
    // A million has a class of its own in French, and fractions have `other` in Russian.
    let known = classes_of(&[&samples[..], &[class_of(1_000_000), (0, "other")]].concat());

    let mut unserved = samples;
    for arm in arms {
        for feature in &arm.features {
            if feature.parse::<i64>().is_err() && !known.contains(&feature.as_str()) {
                return vec![Problem::unknown(arm.span, "plural class", feature, known)];
            }
            unserved.retain(|&(count, class)| *feature != class && feature.parse() != Ok(count));
        }
    }

    let missing = classes_of(&unserved);
    let has_default = arms.last().is_some_and(|arm| arm.features.is_empty());
    if missing.len() <= usize::from(has_default) {
        return Vec::new();
    }
    let example = |class: &&str| {
        let (count, _) = unserved.iter().find(|(_, of)| of == class)?;
        Some(format!("`{class}`, as for {count}"))
    };
    let missing = Vec::from_iter(missing.iter().filter_map(example)).join(", and for ");
    vec![Problem::error(
        span,
        format!("this needs words for {missing}"),
    )]
}
