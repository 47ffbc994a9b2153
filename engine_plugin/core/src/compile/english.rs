//! The built-in English for texts that a world leaves to the compiler. A catalogue translates them as it
//! does the world's own.

pub(crate) const GOAL: &str = "{i} has set {i:their} heart on it";

pub(super) fn status_within_reach(title: &str) -> String {
    format!("“{title}” with {{r}} is within {{i's}} reach")
}

pub(super) fn status_untenable(title: &str) -> String {
    format!("“{title}” with {{r}} no longer holds up for {{i}}")
}

pub(super) fn step_toward_status(title: &str) -> String {
    format!("It would bring {{i}} closer to “{title}” with {{r}}")
}

pub(super) fn need_level(title: &str) -> String {
    format!("{{a's}} need for {title}")
}

pub(super) fn need_intensity(title: &str) -> String {
    format!("the hold of {title} on {{a}}")
}
