//! What a menu shows greyed out, and why.

use cif_core::{Error, Locked, Society};

use crate::harness::{members, set, society};

const EXCHANGES: &str = r#"
    Flags(name: "state", intent: true, types: ["rested"]),
    Exchange(name: "Chat", intent: "raise warmth", then: ["nice(i, r)"]),
    Exchange(name: "Hug", intent: "raise warmth", when: ["friends(i, r)"], then: ["nice(i, r)"]),
    Exchange(name: "Confide", intent: "raise warmth", when: ["warmth(i, r) > 70"], then: ["nice(i, r)"]),
    Exchange(name: "Nap", intent: "start rested", when: ["sad(i)"], then: ["rested(i)"]),
"#;

const QUIZ: &str = r#"
    Flags(name: "secret", private: true, types: ["broke"]),
    Conversation(name: "Quiz", beats: [
        (name: "ask", by: r, next: ["boast", "pry", "shrug"], antithetical: ["storm"]),
        (name: "boast", title: "Show off to {r}", by: i, when: ["popular(i)"]),
        (name: "pry", by: i, when: ["broke(r)"]),
        (name: "shrug", by: i),
        (name: "storm", by: i, when: ["angry_at(i, r)"]),
    ]),
"#;

fn lines(locked: &[Locked]) -> Vec<String> {
    let line = |it: &Locked| format!("{}: {}", it.title, it.reason);
    locked.iter().map(line).collect()
}

fn locked_offers(society: &Society, pair: [&str; 2]) -> Vec<String> {
    let [initiator, responder] = members(society, pair);
    lines(&society.locked_offers(initiator, responder).unwrap())
}

/// Bo has asked, and it is Ada's turn.
fn quiz() -> Society {
    let mut society = society(QUIZ);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    society.begin("Quiz", &[ada, bo]).unwrap();
    society.speak(bo, None).unwrap();
    society
}

fn locked_choices(society: &Society) -> Vec<Locked> {
    society.locked_choices(&society.conversations()[0]).unwrap()
}

#[test]
fn exchanges_are_listed_in_authored_order_until_they_are_on_offer() {
    let mut society = society(EXCHANGES);
    assert_eq!(
        locked_offers(&society, ["ada", "bo"]),
        [
            "Hug: Ada is not friends with Bo",
            "Confide: Ada's warmth toward Bo is 50, and needs to be above 70"
        ]
    );

    set(
        &mut society,
        "friends(@ada, @bo) and warmth(@ada, @bo) = 71",
    );
    assert!(locked_offers(&society, ["ada", "bo"]).is_empty());
}

#[test]
fn what_is_done_alone_is_listed_only_for_a_character_and_themselves() {
    let society = society(EXCHANGES);
    assert_eq!(
        locked_offers(&society, ["ada", "ada"]),
        ["Nap: Ada is not sad"]
    );
}

#[test]
fn with_someone_off_stage_every_exchange_is_locked() {
    let mut society = society(EXCHANGES);
    let [bo] = members(&society, ["bo"]);
    society.set_on_stage(bo, false).unwrap();
    assert_eq!(
        locked_offers(&society, ["ada", "bo"]),
        ["Chat", "Hug", "Confide"].map(|name| format!("{name}: Bo is off stage"))
    );
}

#[test]
fn asking_about_someone_who_has_left_is_an_error() {
    let mut society = society(EXCHANGES);
    let [ada, bo] = members(&society, ["ada", "bo"]);
    society.leave(bo).unwrap();
    let answer = society.locked_offers(ada, bo);
    assert!(matches!(answer, Err(Error::Absent(it)) if it == bo));
}

#[test]
fn beats_are_listed_with_their_titles_and_antithetical_ones_too() {
    assert_eq!(
        lines(&locked_choices(&quiz())),
        [
            "Show off to Bo: Ada is not popular",
            "pry: as far as Ada knows, Bo is not broke",
            "storm: Ada is not angry at Bo",
        ]
    );
}

#[test]
fn each_beat_is_either_a_choice_or_locked() {
    let mut society = quiz();
    set(&mut society, "popular(@ada)");

    let choices = society.choices(&society.conversations()[0]).unwrap();
    let open: Vec<&str> = choices.iter().map(|it| it.beat.as_str()).collect();
    assert_eq!(open, ["boast", "shrug"]);

    let locked = locked_choices(&society);
    let names: Vec<&str> = locked.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["pry", "storm"]);
}

#[test]
fn a_secret_that_the_chooser_does_not_know_changes_nothing_in_the_list() {
    let mut society = quiz();
    let before = locked_choices(&society);
    set(&mut society, "broke(@bo)");
    assert_eq!(locked_choices(&society), before);
}
