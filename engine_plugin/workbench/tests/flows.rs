//! The main flows, by mouse and keyboard.

use bevy_cif::cif::{Verdict, language, syntax::parse};
use bevy_cif_workbench::internals::{Action, Screen};
use bevy_egui::egui::{Event, Key, accesskit::Role, vec2};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    fixture::{Fixture, RULES, answer, open},
    shipped::{ron_files, worlds},
};

struct Bench(Harness<'static, Fixture>);

impl Bench {
    fn new(fixture: Fixture) -> Self {
        let mut screen = Screen::default();
        let builder = Harness::<Fixture>::builder().with_size(vec2(1280.0, 720.0));
        let mut bench = Self(builder.build_ui_state(
            move |ui, it| _ = screen.show(ui.ctx(), &mut it.session),
            fixture,
        ));
        bench.settle();
        bench
    }

    fn it(&mut self) -> &mut Fixture {
        self.0.state_mut()
    }

    fn settle(&mut self) {
        self.0.run_steps(2);
        self.it().session.settle();
        self.0.run_steps(3);
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    fn click_part(&mut self, part: &str) {
        self.0.get_by_label_contains(part).click();
        self.settle();
    }

    /// Picks from the first drop-down list that shows `current`.
    fn choose(&mut self, current: &str, option: &str) {
        self.0
            .get_all_by_role(Role::ComboBox)
            .find(|list| list.value().as_deref() == Some(current))
            .unwrap()
            .click();
        self.settle();
        // The panel behind the list can have a label with the same word.
        self.0
            .get_by_role_and_label(Role::Button, option)
            .scroll_to_me();
        self.settle();
        self.0.get_by_role_and_label(Role::Button, option).click();
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.settle();
    }

    fn shows(&self, part: &str) -> bool {
        self.0.query_all_by_label_contains(part).next().is_some()
    }

    fn open_text(&self) -> &str {
        self.0.state().session.open_text().unwrap()
    }

    /// With the rule that makes Bo refuse open in the editor.
    fn at_the_refusal() -> Self {
        let mut bench = Self::new(Fixture::new());
        bench.click("Ada toward Bo");
        bench.click("Wave");
        bench.click("Bo is too shy");
        bench
    }
}

#[test]
fn a_refusal_is_explained_overruled_saved_and_undone() {
    let mut bench = Bench::new(Fixture::new());
    bench.click("Wave");
    assert!(bench.shows("Bo is too shy"));
    bench.click("Write a rule that changes the answer");
    bench.click("Rankings");
    assert!(bench.shows("Ada to Bo, Wave: was #1 +2 rejected, now #1 +2 accepted"));
    bench.click("Save");
    bench.it().reload();
    assert_eq!(answer(bench.it().session.society()), Verdict::Accept);
    bench.click("Undo save");
    bench.it().reload();
    assert_eq!(answer(bench.it().session.society()), Verdict::Reject);
}

#[test]
fn the_form_fits_the_type_and_the_text_follows() {
    let mut bench = Bench::at_the_refusal();
    bench.click(" i ");
    assert_eq!(
        bench.it().session.text("rules.ron"),
        RULES.replace("shy(i)", "shy(r)")
    );
    bench.choose("shy", "warmth (network)");
    assert!(
        bench
            .open_text()
            .contains(r#"["warmth(r, i) > 50"], // the main one"#)
    );
    bench.click("Add to when");
    assert!(
        bench
            .open_text()
            .contains(r#"["warmth(r, i) > 50", "shy(i)"]"#)
    );
}

#[test]
fn a_mistake_shows_as_it_is_typed_and_is_a_click_away() {
    let mut bench = Bench::at_the_refusal();
    bench.type_text("Mis");
    assert!(bench.shows("unknown kind of item `MisRule`"));
    bench.click("Problems");
    bench.click_part("rules.ron:3:");
    assert!(bench.shows("Whole file") && bench.open_text().starts_with("MisRule("));
}

#[test]
fn test_bindings_names_the_condition_that_fails() {
    let mut bench = Bench::at_the_refusal();
    assert!(bench.shows("i = Bo"));
    bench.choose("anyone", "Ada");
    assert!(bench.shows("Fails: shy(i)"));
}

#[test]
fn a_turn_in_the_console_shows_in_history_and_can_be_rewound() {
    let mut bench = Bench::new(Fixture::new());
    bench.click("Console");
    bench.type_text("play ada bo wave");
    bench.0.key_press(Key::Enter);
    bench.settle();
    assert_eq!(bench.it().session.society().step(), 1);
    bench.click("History");
    bench.click("Wave: looks away (rejected)");
    bench.click("Scene");
    assert!(bench.shows("Bo: Too shy."));
    bench.click("History");
    bench.click("Rewind");
    assert_eq!(bench.it().session.take_society().unwrap().step(), 0);
}

#[test]
fn many_runs_are_played_and_summed_up_without_touching_the_story() {
    let mut bench = Bench::new(Fixture::new());
    bench.click("Balance");
    for (field, text) in [(0, "step"), (1, "step >= 3")] {
        bench
            .0
            .get_all_by_role(Role::TextInput)
            .nth(field)
            .unwrap()
            .click();
        bench.settle();
        bench.type_text(text);
    }

    bench.click("Run");
    // Each frame plays at least one of the 5,000 steps.
    for _ in 0..1000 {
        if bench.shows("50 of 50 runs played") {
            break;
        }
        bench.settle();
    }

    assert!(bench.shows("50 runs got there, 0 never did"));
    assert!(bench.shows("min 100, q1 100, median 100"));
    assert_eq!(bench.it().session.society().step(), 0);
}

#[test]
fn a_fact_is_changed_in_place() {
    let mut bench = Bench::new(Fixture::new());
    bench.click("State");
    bench.click("Bo");
    bench.click("shy");
    assert_eq!(
        answer(&bench.it().session.take_society().unwrap()),
        Verdict::Accept
    );
}

#[test]
fn every_described_item_can_be_made_and_gets_a_form() {
    // These are sound only once another node leads to them.
    const CHILDREN: [&str; 4] = ["Branch", "Accept", "Neutral", "Reject"];

    let kinds = language::items().iter().map(|shape| shape.name);
    for kind in kinds.filter(|&kind| kind != "World") {
        let mut bench = Bench::new(Fixture::new());
        bench.click("Content");
        bench.click("Scenes");
        bench.choose("New item", kind);

        let nodes = parse("new.ron", bench.open_text()).unwrap();
        assert_eq!(nodes[0].name(), kind);
        assert!(!bench.shows("The form shows when"), "{kind}");

        let problems = bench.it().session.problems();
        assert_eq!(
            problems.has_errors(),
            CHILDREN.contains(&kind),
            "{kind}: {problems}"
        );
    }
}

#[test]
fn five_thousand_rules_are_drawn_a_screenful_at_a_time_and_filtered() {
    let rule =
        |at: usize| format!("Rule(wants: \"start friends\", weight: 1, why: \"Whim {at}x\"),\n");
    let mut bench = Bench::new(Fixture::with_rules(
        (0..5000).map(rule).collect::<String>().as_bytes(),
    ));
    bench.click("Rules");
    assert!((10..60).contains(&bench.0.get_all_by_label_contains("Whim").count()));
    bench.0.get_by_role(Role::TextInput).click();
    bench.settle();
    bench.type_text("4999X whim");
    assert!(bench.shows("1 of 5000 shown"));
}

#[test]
fn every_panel_and_kind_of_item_of_every_shipped_world_draws_without_editing_it() {
    for (folder, sources) in worlds() {
        let mut bench = Bench::new(Fixture {
            session: open(folder.path()),
            folder,
        });
        for tab in [
            "Console",
            "State",
            "History",
            "Causes",
            "Storylines",
            "Volitions",
            "Rules",
            "Balance",
            "Content",
            "Problems",
            "Editor",
        ] {
            bench.click(tab);
        }
        let mut kinds = std::collections::BTreeSet::new();
        for (path, text) in ron_files(&sources) {
            for item in parse(path, text)
                .unwrap()
                .iter()
                .filter(|item| kinds.insert(item.name().to_owned()))
            {
                bench.it().apply(Action::Open {
                    path: path.to_owned(),
                    offset: item.range().start,
                });
                bench.settle();
            }
        }
        assert!(bench.it().session.unsaved().is_empty());
        assert!(bench.it().session.take_society().is_none());
    }
}

const GRUDGE: &str = r#"[
    Rule(when: ["shy(i)"], wants: "start friends", weight: -3, why: "{i} is too shy"),
    Trigger(name: "Sulk", edge: true, when: ["warmth(x, _) < 50"], then: ["not loud(x)"], retold: "{x} went quiet"),
    Trigger(name: "Hide", edge: true, when: ["stopped loud(x)"], then: ["shy(x)"], retold: "{x} hid"),
    Storyline(id: "crushed", stages: [
        (id: "snub", on: "played Wave(a, _) rejected"),
        (id: "retreat", on: "started shy(a)", because: "snub"),
    ]),
    Ambition(id: "a_friend", when: ["loud(i)"], wants: ["friends(i, _)"], why: "{i} wants a friend"),
]"#;

#[test]
fn a_storyline_is_missed_and_found_and_its_causes_are_clicked_through() {
    let mut bench = Bench::new(Fixture::with_rules(GRUDGE.as_bytes()));
    bench.click("Storylines");
    assert!(bench.shows("Ada wants a friend"));
    bench.click("Crushed");
    assert!(bench.shows("played Wave(a, _) rejected"));

    bench
        .it()
        .apply(Action::Command("play ada bo Wave".to_owned()));
    bench.settle();
    assert!(bench.shows("1 complete"));
    bench.click("retreat");
    assert!(bench.shows("Further back") && !bench.shows("And so"));

    bench.click_part("#1\nAda went quiet");
    assert!(bench.shows("And so") && !bench.shows("Further back"));
    bench.click("Back");
    assert!(bench.shows("Further back"));
}

#[test]
fn the_language_menu_retells_the_story_and_undo_leaves_it() {
    let mut bench = Bench::new(Fixture::new());
    bench
        .it()
        .apply(Action::Command("play ada bo Wave".to_owned()));
    bench.click("History");
    assert!(bench.shows("Ada") && !bench.shows("Ädä"));

    bench.choose("English", "Pseudo-language");
    assert!(bench.shows("Ädä"));
    bench.it().apply(Action::Undo);
    let society = bench.it().session.society();
    assert_eq!((society.step(), society.rulebook().locale()), (0, "pseudo"));
}
