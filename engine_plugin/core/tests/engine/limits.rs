//! Past each limit comes an error that states it.

use cif_core::{Error, Profile, Question, Rulebook, Sources, limits};

use crate::harness::{check_errors, place, run, society, sources, words};

#[track_caller]
fn check_refused(items: &str, limit: usize) {
    let found = Rulebook::compile(sources(items)).expect_err("the world should be refused");
    let stated = found
        .iter()
        .any(|it| it.place.path() == "world.ron" && words(it).contains(&limit.to_string()));
    assert!(
        stated,
        "no error states {limit}: {:?}",
        found.first().map(words)
    );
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
    let found = Rulebook::compile(
        Sources::default()
            .with("world.ron", "World(format: 1)")
            .with("huge.ron", huge),
    );
    let found = found.expect_err("the world should be refused");
    assert_eq!(place(&found[0]), ("huge.ron", 1, 1));
    assert!(found[0].message.contains("64 MB"), "{found}");
}

#[test]
fn the_nesting_of_ron_tags_and_counts() {
    let nested = |open: &str, middle: &str, close: &str| {
        format!("{}{middle}{}", open.repeat(5000), close.repeat(5000))
    };
    check_refused(&nested("[", "", "]"), limits::NESTING);
    check_refused(
        &rule(&nested("count(y: ", "shy(y)", ") > 0")),
        limits::NESTING,
    );
    let line = nested("{a|", "b", "} ");
    check_refused(
        &format!(r#"Exchange(name: "Hi", intent: "raise cool", scene: [Say(i, "{line}")]),"#),
        limits::NESTING,
    );
}

#[test]
fn the_nesting_of_named_conditions() {
    let chain = numbered(100, |n| {
        format!(
            r#"Condition(id: "c{n}", roles: ["x"], any: [["c{}(x)"]]),"#,
            n + 1
        )
    });
    check_refused(
        &format!(r#"{chain} Condition(id: "c100", roles: ["x"], any: [["shy(x)"]]),"#),
        limits::NESTING,
    );
}

/// A tree in which each of `depth` levels leads to the next by `width` paths.
fn tree(depth: usize, width: usize) -> String {
    let levels = numbered(depth, |n| {
        let paths = numbered(width, |path| {
            format!(r#"Branch(name: "n{n} {path}", leads_to: ["n{}"]),"#, n + 1)
        });
        format!(r#"Branch(name: "n{n}", leads_to: [{paths}]),"#)
    });
    format!(
        r#"Exchange(name: "Hi", intent: "raise cool", outcomes: ["n0"]), {levels} Accept(name: "n{depth}"),"#
    )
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
    let refused = society(&extras(room))
        .join(Profile::new("late", "Late"))
        .unwrap_err();
    assert!(
        refused.to_string().contains(&limits::CAST.to_string()),
        "{refused}"
    );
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
        &[
            "100000", "100000", "100000", "1000000", "1000000", "1000000", "1000000",
        ],
    );
    check_errors(
        r#"Rule(wants: "raise cool", weight: §99999999999999999999999),"#,
        &["fits"],
    );
}

#[test]
fn the_bindings_of_one_rule() {
    let crowd = society(&extras(60));
    let question = Question::new(
        "count(a, b, c, d, e: warmth(a, b) >= cool(c, d) and cool(d, e) >= cool(e, a)) < 0",
    );
    let refused = crowd.holds(&question).unwrap_err();
    assert!(matches!(refused, Error::TooManyBindings(_)), "{refused}");
    assert!(
        refused.to_string().contains(&limits::BINDINGS.to_string()),
        "{refused}"
    );
}

#[test]
fn quoting_a_named_condition_does_not_hide_its_nesting() {
    let chain = numbered(100, |n| {
        format!(
            r#"Condition(id: "c{:03}", roles: ["x"], any: [["'c{n:03}'(x)"]]),"#,
            n + 1
        )
    });
    check_refused(
        &format!(r#"{chain} Condition(id: "c000", roles: ["x"], any: [["shy(x)"]]),"#),
        limits::NESTING,
    );
}

#[test]
fn a_status_rule_looks_into_each_named_condition_once() {
    let thrice = |n: usize| format!(r#""c{n}(x, y)", "#).repeat(3);
    let chain = numbered(30, |n| {
        format!(
            r#"Condition(id: "c{}", roles: ["x", "y"], any: [[{}]]),"#,
            n + 1,
            thrice(n)
        )
    });
    let mut world = society(&format!(
        r#"{chain} Condition(id: "c0", roles: ["x", "y"], any: [["warmth(x, y) > 60"]]),
        StatusRule(flag: "friends", when: ["c30(i, r)"]),"#
    ));
    assert_eq!(run(&mut world, "volitions ada bo"), "+5 raise warmth");
}

#[test]
fn what_is_compiled_again_for_each_use() {
    let padding = format!("/*{}*/", " ".repeat(1 << 20));
    check_refused(
        &tree(4, 3).replace(
            r#"Accept(name: "n4""#,
            &format!(r#"Accept({padding} name: "n4""#),
        ),
        32,
    );
    let rules = r#"(wants: "raise cool", weight: 1),"#.repeat(40);
    check_refused(
        &format!(r#"Microtheory(name: "Long", when: [{padding} "shy(i)"], rules: [{rules}]),"#),
        32,
    );
}

#[test]
fn a_mistake_on_many_paths_is_found_on_few() {
    let unknown = numbered(1000, |n| format!(r#""gone {n}","#));
    let world = tree(8, 4).replace(
        r#"Accept(name: "n8")"#,
        &format!(r#"Branch(name: "n8", leads_to: [{unknown}])"#),
    );
    assert!(Rulebook::compile(sources(&world)).unwrap_err().len() >= 1000);
}

#[test]
fn the_firings_of_a_trigger_that_feeds_itself() {
    let feeding = r#"Numbers(name: "tab", direction: Directed, max: 1000000, types: ["owes"]),
        Trigger(when: ["owes(x, y) >= 0", "cool(y, z) >= 0"], then: ["owes(x, y) += 1"]),"#;
    let refused = society(&format!("{feeding}{}", extras(150)))
        .run_triggers()
        .unwrap_err();
    assert!(
        matches!(&refused, Error::TooManyBindings(place) if place.line() == 3),
        "{refused}"
    );
}

#[test]
fn the_nesting_of_folders() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.ron"), "World(format: 1)").unwrap();
    std::fs::create_dir_all(folder.path().join("a/".repeat(limits::NESTING + 2))).unwrap();
    let refused = Rulebook::compile(Sources::read(folder.path()).unwrap()).unwrap_err();
    assert!(
        refused[0].message.contains(&limits::NESTING.to_string()),
        "{refused}"
    );
}
