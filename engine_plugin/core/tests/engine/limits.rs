//! Past each limit comes an error that states it.

use cif_core::{Error, Profile, Question, Rulebook, Sources, limits};

use crate::harness::{check_errors, place, society, sources, words};

#[track_caller]
fn check_refused(items: &str, limit: usize) {
    let found = Rulebook::compile(sources(items)).expect_err("the world should be refused");
    let stated = found.iter().any(|it| it.place.path() == "world.ron" && words(it).contains(&limit.to_string()));
    assert!(stated, "no error states {limit}: {:?}", found.first().map(words));
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn rule(condition: &str) -> String {
    format!(r#"Rule(when: ["{condition}"], wants: "raise cool", weight: 1),"#)
}

#[test]
fn the_size_of_a_file() {
    let huge = vec![b' '; limits::FILE_BYTES + 1];
    let found = Rulebook::compile(Sources::default().with("world.ron", "World(format: 1)").with("huge.ron", huge));
    let found = found.expect_err("the world should be refused");
    assert_eq!(place(&found[0]), ("huge.ron", 1, 1));
    assert!(found[0].message.contains("64 MB"), "{found}");
}

#[test]
fn the_nesting_of_ron_tags_and_counts() {
    let nested = |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(5000), close.repeat(5000));
    check_refused(&nested("[", "", "]"), limits::NESTING);
    check_refused(&rule(&nested("count(y: ", "shy(y)", ") > 0")), limits::NESTING);
    let line = nested("{a|", "b", "} ");
    check_refused(
        &format!(r#"Exchange(name: "Hi", intent: "raise cool", scene: [Say(i, "{line}")]),"#),
        limits::NESTING,
    );
}

#[test]
fn the_nesting_of_named_conditions() {
    let chain = numbered(100, |n| format!(r#"Condition(id: "c{n}", roles: ["x"], any: [["c{}(x)"]]),"#, n + 1));
    check_refused(&format!(r#"{chain} Condition(id: "c100", roles: ["x"], any: [["shy(x)"]]),"#), limits::NESTING);
}

/// A tree in which each of `depth` levels leads to the next by `width` paths.
fn tree(depth: usize, width: usize) -> String {
    let levels = numbered(depth, |n| {
        let paths = numbered(width, |path| format!(r#"Branch(name: "n{n} {path}", leads_to: ["n{}"]),"#, n + 1));
        format!(r#"Branch(name: "n{n}", leads_to: [{paths}]),"#)
    });
    format!(r#"Exchange(name: "Hi", intent: "raise cool", outcomes: ["n0"]), {levels} Accept(name: "n{depth}"),"#)
}

#[test]
fn the_depth_of_a_tree() {
    check_refused(&tree(limits::NESTING, 1), limits::NESTING);
}

#[test]
fn the_paths_through_a_tree() {
    check_refused(&tree(10, 4), limits::NODES);
}

#[test]
fn the_roles_in_a_rule() {
    let others = numbered(limits::ROLES - 1, |n| format!(" and shy(_x{n})"));
    check_refused(&rule(&format!("friends(i, r){others}")), limits::ROLES);
}

fn extras(count: usize) -> String {
    numbered(count, |n| format!("Character(id: \"extra{n}\"),\n"))
}

#[test]
fn the_size_of_the_cast() {
    let room = limits::CAST - society("").members().count();
    check_refused(&extras(room + 1), limits::CAST);
    let refused = society(&extras(room)).join(Profile::new("late", "Late")).unwrap_err();
    assert!(refused.to_string().contains(&limits::CAST.to_string()), "{refused}");
}

#[test]
fn weights_numbers_and_steps() {
    check_errors(
        r#"Rule(wants: "raise cool", weight: §100001),
        Rule(wants: "raise cool", weight: 1, cap: §100001),
        Rule(wants: "raise cool", weight: §-100001),
        Numbers(name: "purse", max: §1000001, types: ["gold"]),
        Flags(name: "curse", duration: §1000001, types: ["cursed"]),
        Backstory(ago: §1000001, then: ["shy(@ada)"]),
        Rule(when: ["mean(r, i) within §1000001"], wants: "raise cool", weight: 1),"#,
        &["100000", "100000", "100000", "1000000", "1000000", "1000000", "1000000"],
    );
    check_errors(r#"Rule(wants: "raise cool", weight: §99999999999999999999999),"#, &["fits"]);
}

#[test]
fn the_bindings_of_one_rule() {
    let crowd = society(&extras(60));
    let question = Question::new("count(a, b, c, d, e: warmth(a, b) >= cool(c, d) and cool(d, e) >= cool(e, a)) < 0");
    let refused = crowd.holds(&question).unwrap_err();
    assert!(matches!(refused, Error::TooManyBindings(_)), "{refused}");
    assert!(refused.to_string().contains(&limits::BINDINGS.to_string()), "{refused}");
}
