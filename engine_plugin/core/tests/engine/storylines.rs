//! What matches a storyline, who can ask for it, and how it is told.

mod mistakes;

use cif_core::{Aim, Milestone, Planner, Playthrough, Setback, Society, Turn, limits};

use crate::harness::{check, members, rulebook, run, set, society, through_ron};

const REVENGE: &str = r#"
    Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)"], retold: "{i} snubbed {r}",
        initiator: [(when: ["angry_at(i, r)"], weight: 4, why: "{i} is still cross")]),
    Trigger(when: ["mean(x, y)", "not shy(y)"], then: ["angry_at(y, x)"], retold: "{y} took offence"),
    Storyline(id: "revenge", retold: "{victim} got even with {bully}", stages: [
        (id: "wrong", on: "mean(bully, victim)"),
        (id: "payback", on: "mean(victim, bully)", because: "wrong", within: 5, unless: "nice(bully, victim)",
            says: "{victim} hit back"),
    ]),"#;

fn milestones(turn: &Turn) -> Vec<(u64, Milestone)> {
    turn.developments()
        .map(|it| (it.of.id, it.milestone))
        .collect()
}

fn after(society: &mut Society, effects: &str) -> Vec<(u64, Milestone)> {
    set(society, effects);
    milestones(&society.idle_turn().unwrap())
}

#[test]
fn a_revenge_is_found_asked_for_and_told() {
    check(
        REVENGE,
        "play ada bo snub
        yes revenge.wrong(@ada, @bo)
        no revenge(@ada, @bo)
        storylines => 0 Revenge (bully: Ada, victim: Bo), as far as `wrong`
        save
        step 2
        play bo ada snub
        save
        query revenge(x, y) => true x=ada y=bo
        yes revenge(@ada) and revenge(_, @bo) and revenge.wrong(@ada, @bo)
        yes revenge(@ada, @bo) within 1 and not revenge.wrong(@ada, @bo) within 1
        query revenge(@cy, @bo) => false: “Revenge” has not played out for Cy and Bo
        storyline revenge => Ada snubbed Bo. So Bo took offence. 3 steps later, Bo hit back: Bo snubbed Ada. Bo's reason: “Bo is still cross”. In short, Bo got even with Ada.",
    );
}

#[test]
fn it_says_why_there_is_no_match() {
    check(
        REVENGE,
        "storyline revenge => It has no match. Its first stage, `wrong`, needs `mean(bully, victim)`. Nothing of that kind has happened.
        set shy(@bo)
        play ada bo snub
        storyline revenge ~> with Ada as `bully` and Bo as `victim`: Ada snubbed Bo (step 0). Its next stage, `payback`, needs `mean(victim, bully)` by step 5.
        play bo ada snub
        storyline revenge ada ~> The nearest thing: Bo snubbed Ada (step 1), but that did not come of `wrong`.
        step 9
        storyline revenge ~> It broke off, since its time ran out.
        storyline cy ~> error: unknown storyline `cy`",
    );
}

#[test]
fn a_stage_comes_of_an_earlier_one_by_its_own_reasons_and_not_by_those_of_others() {
    let world = |through: &str| {
        format!(
            r#"Exchange(name: "Snub", intent: "lower warmth", then: ["mean(i, r)"],
            initiator: [(when: ["mean(_, x) within 9", "friends(i, x)"], weight: 1)],
            responder: [(when: ["mean(r, i) within 9"], weight: 1)]),
        Storyline(id: "feud", stages: [
            (id: "jibe", on: "mean(a, b)"), (id: "echo", on: "mean(c, a)", because: "jibe", through: [{through}]),
        ]),
        Storyline(id: "reply", stages: [
            (id: "jibe", on: "mean(a, b)"), (id: "echo", on: "mean(b, a)", because: "jibe", through: [{through}]),
        ]),"#
        )
    };
    check(
        &world(""),
        "set friends(@cy, @bo) and friends(@ed, @di)
        play ada bo snub
        play cy di snub
        play ed ada snub
        no feud(@ada)
        play cy ada snub
        yes feud(@ada, @bo, @cy)
        play bo ada snub
        yes reply(@ada, @bo)",
    );
    check(
        &world("Motive"),
        "play ada bo snub\nplay bo ada snub\nno reply(@ada, @bo)",
    );
}

#[test]
fn each_thing_that_becomes_of_a_match_is_reported_once() {
    let mut society = society(
        r#"Storyline(id: "courtship", stages: [
            (id: "glance", on: "flirted(a, b)"),
            (id: "gift", on: "nice(a, b)", within: 2, unless: "mean(_, a)"),
            (id: "yes", on: "started dating(a, b)", within: 6, since: "glance"),
        ]),"#,
    );
    let broke = Milestone::BrokeOff;
    assert_eq!(
        after(&mut society, "flirted(@ada, @bo)"),
        [(0, Milestone::Began)]
    );
    assert_eq!(
        after(&mut society, "flirted(@ada, @bo)"),
        [(1, Milestone::Began)]
    );
    assert_eq!(
        after(&mut society, "nice(@ada, @bo)"),
        [(0, Milestone::Advanced), (1, Milestone::Advanced)]
    );
    assert_eq!(
        after(&mut society, "dating(@bo, @ada)"),
        [(1, Milestone::Completed), (0, broke(Setback::Superseded))]
    );

    after(&mut society, "flirted(@cy, @di)");
    assert_eq!(
        after(&mut society, "mean(@di, @cy)"),
        [(2, broke(Setback::Interrupted(5)))]
    );

    after(&mut society, "flirted(@cy, @di)");
    assert_eq!(milestones(&society.idle_turn().unwrap()), []);
    assert_eq!(
        milestones(&society.idle_turn().unwrap()),
        [(3, broke(Setback::Lapsed))]
    );

    after(&mut society, "flirted(@cy, @di)");
    society.leave(members(&society, ["di"])[0]).unwrap();
    assert_eq!(
        milestones(&society.idle_turn().unwrap()),
        [(4, broke(Setback::Departed))]
    );
}

#[test]
fn unfinished_matches_are_bounded() {
    let mut society = society(
        r#"Storyline(id: "s", stages: [(id: "a", on: "mean(x, y)"), (id: "b", on: "nice(x, y)")]),"#,
    );
    for _ in 0..limits::UNFINISHED {
        set(&mut society, "mean(@ada, @bo)");
    }
    society.idle_turn().unwrap();
    let last = limits::UNFINISHED as u64;
    assert_eq!(
        after(&mut society, "mean(@cy, @di)"),
        [
            (0, Milestone::BrokeOff(Setback::Crowded)),
            (last, Milestone::Began)
        ]
    );
    assert_eq!(society.storylines().count(), limits::UNFINISHED);
}

#[test]
fn a_story_that_is_the_same_both_ways_round_is_told_once_and_holds_both_ways() {
    check(
        r#"Backstory(ago: 3, then: ["enemies(@ada, @bo)"], retold: "{@ada} fell out with {@bo}"),
        Storyline(id: "thaw", stages: [(id: "feud", on: "started enemies(a, b)"), (id: "kiss", on: "started dating(a, b)")]),"#,
        "step 1
        set dating(@bo, @ada)
        save
        storylines => 1 Thaw (a: Ada, b: Bo)
        yes thaw(@ada, @bo) and thaw(@bo, @ada)
        storyline thaw bo ~> Before the story began, Ada fell out with Bo. Later, ",
    );
}

#[test]
fn a_stage_takes_alternatives_conjunctions_third_roles_and_conditions() {
    check(
        r#"Exchange(name: "Smear", intent: "lower warmth", when: ["anyone(o)"], then: ["mean(i, o)"]),
        Storyline(id: "triangle", stages: [
            (id: "glance", on: ["flirted(a, b)", "rose romance(a, b) by 10"], when: ["dating(b, o)"]),
            (id: "dig", on: "played Smear(a, _, o)"),
            (id: "reply", on: "played Smear(o, ear) with a as o and mean(o, a)", when: ["not friends(ear, a)"]),
        ]),
        Storyline(id: "saga", stages: [(id: "end", on: "started sad(a)", when: ["triangle(a)"])]),"#,
        "set dating(@bo, @cy) and friends(@di, @ada) and romance(@ada, @bo) += 9
        no triangle.glance(_)
        set romance(@ada, @bo) += 10
        play ada bo smear o=di
        no triangle.dig(_)
        play ada bo smear o=cy
        play cy di smear o=ada
        play cy bo smear o=ada
        no triangle(_)
        play cy ed smear o=ada
        set sad(@ada) and sad(@bo)
        query triangle(w, x, y, z) and saga(w) => true w=ada x=bo y=cy z=ed
        no saga(@bo)",
    );
}

#[test]
fn rules_and_scenes_see_only_the_storylines_that_their_character_knows() {
    check(
        r#"Flags(name: "crime", direction: Directed, private: true, types: ["robbed"]),
        Storyline(id: "cheek", retold: "{a} robbed {b} and then flirted", stages: [
            (id: "theft", on: "started robbed(a, b)"), (id: "wink", on: "flirted(a, b)"),
        ]),
        Condition(id: "shameless", roles: ["x"], any: [["cheek(x)"]]),
        Rule(when: ["shameless(r)"], wants: "lower warmth", weight: 3),
        Exchange(name: "Scold", intent: "lower warmth", scene: [Say(i, "{recall cheek(r, _)}!")]),"#,
        "report theft: robbed(x, y); by x=ada; about y=bo; seen by cy
        set flirted(@ada, @bo)
        yes cheek(@ada, @bo) and knows(@cy, cheek(@ada, @bo)) and not knows(@bo, cheek(@ada, _))
        volitions cy ada => +3 lower warmth
        storylines cy => 0 Cheek (a: Ada, b: Bo)
        whynot bo ada scold ~> no outcome
        play cy ada scold ~> Cy: You robbed Bo and then flirted!
        set tell(@cy, @bo, robbed(@ada, @bo))
        volitions bo ada => +3 lower warmth",
    );
}

#[test]
fn a_horizon_takes_complete_matches_and_leaves_those_under_way() {
    check(
        r#"World(format: 1, horizon: 5),
        Storyline(id: "s", stages: [(id: "a", on: "mean(x, y)"), (id: "b", on: "nice(x, y)")]),"#,
        "set mean(@ada, @bo)
        step 200
        save
        set nice(@ada, @bo)
        step 5
        save
        storyline s ~> Ada was mean to Bo. 200 steps later, Ada was nice to Bo.
        step 1
        no s(_)",
    );
}

#[test]
fn a_reload_keeps_the_matches_of_a_storyline_with_the_same_shape() {
    let mut society = society(REVENGE);
    run(&mut society, "play ada bo snub");

    let reworded = society
        .reloaded(rulebook(
            &REVENGE.replace("bully", "brute").replace("wrong", "slight"),
        ))
        .unwrap();
    assert_eq!(reworded.notes, [""; 0]);
    assert_eq!(
        run(&mut reworded.society.clone(), "storylines"),
        "0 Revenge (brute: Ada, victim: Bo), as far as `slight`"
    );

    let longer = REVENGE.replace(
        "(id: \"payback\"",
        "(id: \"sulk\", on: \"sad(victim)\"), (id: \"payback\"",
    );
    let restored = Society::restore(rulebook(&longer), &through_ron(&society)).unwrap();
    assert_eq!(
        restored.notes,
        [
            "the storyline `revenge` has other stages or roles now, so what it had found is forgotten"
        ]
    );
    assert_eq!(restored.society.storylines().count(), 0);
}

#[test]
fn a_save_whose_match_has_lost_a_member_is_refused() {
    let mut society = society(REVENGE);
    run(&mut society, "play ada bo snub");
    let text = crate::harness::save_text(&society)
        .replace("members:[0,1],happenings", "members:[0],happenings");
    let error =
        Society::restore(society.rulebook().clone(), &ron::from_str(&text).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "this save is damaged, in its storylines");
}

#[test]
fn the_planner_reaches_a_storyline() {
    let start = Playthrough::free(society(REVENGE));
    let planner = Planner::new(&start, Aim::Condition("revenge(@di, @ed)".to_owned())).unwrap();
    let mut end = start;
    let moves = planner.search(3).unwrap().unwrap();
    for story_move in &moves {
        end.apply(story_move).unwrap();
    }
    assert_eq!(moves.len(), 2);
    assert!(planner.is_reached(&end).unwrap());
}
