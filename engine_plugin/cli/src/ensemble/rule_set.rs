//! Which of a file's rules Ensemble runs, and as what.

use super::json::Item;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Volition,
    Trigger,
}

/// The rules of a file that are in play.
pub(super) fn rules<'a>(root: &Item<'a>) -> Vec<(Kind, Item<'a>)> {
    if root.get("rules").is_none() {
        return Vec::new();
    }

    let mut declared = None;
    if let Some(name) = root.text_at("type") {
        declared = named_kind(root, &name);
        if declared.is_none() {
            return Vec::new();
        }
    }

    let with_kind = |rule: Item<'a>| (declared.unwrap_or_else(|| guess(root, &rule)), rule);
    root.list("rules").into_iter().map(with_kind).collect()
}

/// Ensemble files a set under its type, with `Rules` added to the two that it knows, and never
/// looks at the others.
fn named_kind(root: &Item, name: &str) -> Option<Kind> {
    let short = name.strip_suffix("Rules").unwrap_or(name);
    let lowercase = short.to_lowercase();
    let kind = match lowercase.as_str() {
        "volition" => Kind::Volition,
        "trigger" => Kind::Trigger,
        _ => {
            let what = format!("the rules of type `{name}`");
            return root.skip(&what, "Ensemble runs only `volition` and `trigger` rules");
        }
    };

    if lowercase != short {
        root.note(format!(
            "took the type `{name}` as `{lowercase}`, though Ensemble never runs it as written"
        ));
    }
    Some(kind)
}

fn guess(root: &Item, rule: &Item) -> Kind {
    root.note(
        "it has no `type`; took rules with weights as volition rules, and others as triggers",
    );
    let weighs = |effect: &Item| {
        ["weight", "intentType", "intentDirection"]
            .iter()
            .any(|key| effect.get(key).is_some())
    };
    if rule.list("effects").iter().any(weighs) {
        Kind::Volition
    } else {
        Kind::Trigger
    }
}
