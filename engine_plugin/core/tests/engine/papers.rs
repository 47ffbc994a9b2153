//! The worked examples of "Social Story Worlds with Comme il Faut" and of the Ensemble paper.

use crate::harness::check;

#[test]
fn the_three_rules_of_table_one() {
    check(
        r#"Flags(name: "wrong", direction: Directed, types: ["cheating_on"]),
        Rule(when: ["cheating_on(r, i)"], wants: "start friends", weight: -15),
        Rule(when: ["dating(i, r)", "angry_at(i, r)"], wants: "raise romance", weight: -1),
        Rule(when: ["crush_on(i, o)", "flirted(r, o) ever"], wants: "stop friends", weight: 3),"#,
        "set cheating_on(@bo, @ada)
        volitions ada bo => -15 start friends
        volitions bo ada => nothing
        set angry_at(@cy, @di)
        volitions cy di => nothing
        set dating(@cy, @di)
        volitions cy di => -1 raise romance
        volitions di cy => nothing
        set crush_on(@ed, @ada) and flirted(@fay, @ada)
        step 9
        volitions ed fay => +3 stop friends
        volitions ed ada => nothing",
    );
}

#[test]
fn dating_two_people_is_cheating_on_both() {
    check(
        r#"Flags(name: "wrong", direction: Directed, types: ["cheating_on"]),
        Trigger(name: "Cheat", when: ["dating(x, y)", "dating(z, x)"], then: ["cheating_on(x, y)"]),"#,
        "set dating(@ada, @bo)
        triggers => nothing
        set dating(@cy, @ada)
        triggers
        query cheating_on(x, y) => true x=ada y=bo | true x=ada y=cy",
    );
}

#[test]
fn three_friends_make_someone_popular() {
    check(
        r#"Trigger(name: "Popular", when: ["count(y: friends(x, y)) >= 3"], then: ["popular(x)"]),"#,
        "set friends(@ada, @bo) and friends(@cy, @ada)
        triggers => nothing
        set friends(@ada, @di)
        triggers
        query popular(x) => true x=ada",
    );
}

#[test]
fn wicked_cool_takes_more_than_four_admirers_above_66() {
    check(
        r#"Flags(name: "fame", types: ["wicked_cool"]),
        Trigger(name: "Wicked cool", when: ["count(y: cool(y, x) > 66) > 4"], then: ["wicked_cool(x)"]),"#,
        "set cool(@bo, @ada) = 67 and cool(@cy, @ada) = 70 and cool(@di, @ada) = 80 and cool(@ed, @ada) = 90
        set cool(@fay, @ada) = 66 and cool(@ada, @fay) = 100
        triggers => nothing
        set cool(@fay, @ada) += 1
        triggers
        query wicked_cool(x) => true x=ada",
    );
}

#[test]
fn the_knight_in_shining_armour_must_come_second() {
    check(
        r#"Rule(when: ["mean(o, i) then mean(r, o)"], wants: "start friends", weight: 5, why: "{r} stood up to {o}"),"#,
        "set mean(@di, @bo)
        step
        set mean(@bo, @ada) and mean(@ed, @bo)
        step
        set mean(@cy, @bo)
        why ada cy start friends => +5 Cy stood up to Bo
        volitions ada di => nothing
        volitions ada ed => nothing",
    );
}

#[test]
fn the_enemy_of_my_enemy_counts_once_for_each_enemy() {
    check(
        r#"Rule(when: ["not enemies(i, r)", "enemies(i, z)", "enemies(r, z)"], wants: "start friends", weight: 4),"#,
        "set enemies(@ada, @cy) and enemies(@bo, @cy)
        volitions ada bo => +4 start friends
        volitions ada cy => nothing
        set enemies(@ada, @di) and enemies(@bo, @di)
        volitions bo ada => +8 start friends
        set enemies(@ada, @bo)
        volitions ada bo => nothing",
    );
}

#[test]
fn two_jilted_partners_are_drawn_to_complete_the_swap() {
    check(
        r#"Rule(
            when: ["dating(i, x) ever", "not dating(i, x)", "dating(r, z) ever", "not dating(r, z)", "dating(x, z)"],
            wants: "start dating", weight: 6, why: "{x} left {i} for {z}",
        ),
        Start(["dating(@ada, @bo)", "dating(@cy, @di)"]),"#,
        "step
        set not dating(@ada, @bo) and not dating(@cy, @di)
        step
        volitions ada cy => nothing
        set dating(@bo, @di)
        why ada cy start dating => +6 Bo left Ada for Di
        why cy ada start dating => +6 Di left Cy for Bo
        volitions ada ed => nothing",
    );
}

#[test]
fn spread_rumors_picks_the_friend_who_made_a_pass() {
    check(
        r#"Exchange(
            name: "Spread Rumors", intent: "raise warmth", when: ["friends(i, victim)"],
            initiator: [(when: ["dating(i, date)", "flirted(victim, date) within 5"], weight: 7)],
            then: ["cool(r, victim) -= 20"],
        ),
        Start(["friends(@ada, @cy)", "friends(@ada, @di)", "dating(@ada, @ed)"]),"#,
        "set flirted(@di, @ed)
        offers ada bo => +7 Spread Rumors (raise warmth) victim=di
        play ada bo Spread Rumors
        query cool(@bo, x) < 50 => true x=di
        play ada bo Spread Rumors victim=cy
        yes cool(@bo, @cy) == 30
        play ada bo Spread Rumors victim=fay ~> not on offer",
    );
}

#[test]
fn a_sickness_that_is_true_by_default_comes_back() {
    check(
        r#"Flags(name: "health", default: true, duration: 2, types: ["sick"]),"#,
        "yes count(x: sick(x)) == 6
        set not sick(@ada)
        step
        query not sick(x) => true x=ada
        step
        yes sick(@ada)
        step 5
        yes count(x: sick(x)) == 6",
    );
}

#[test]
fn a_scene_for_three() {
    check(
        r#"Phrases({"greeting": ["Oi"]}),
        Exchange(name: "Warn Off", intent: "lower warmth", when: ["dating(i, o)", "friends(r, o)"], scene: [
            Say(i, "{greeting}, {r}. Find your own seat, not {o's}."),
            Say(o, "Is this about the bus again?"),
            SayTo(r, o, "Your {i:boyfriend/girlfriend/partner} has a chart. {i:They} {i:has/have} laminated it."),
            Say(i, "I only want one stop alone with {o:them}."),
        ]),
        Start(["dating(@bo, @ada)", "friends(@ed, @ada)"]),"#,
        "play bo ed Warn Off => Bo → Ed: Warn Off (accepted)
        | Bo: Oi, Ed. Find your own seat, not Ada's.
        | Ada: Is this about the bus again?
        | Ed: Your boyfriend has a chart. He has laminated it.
        | Bo: I only want one stop alone with her.",
    );
}

#[test]
fn a_quarrel_brings_up_a_past_romance() {
    check(
        r#"Exchange(name: "Serenade", intent: "raise romance", outcomes: [
            Accept(name: "sung", then: ["flirted(i, r)"], retold: "{i} sang to {r}"),
        ]),
        Exchange(name: "Bicker", intent: "lower warmth", when: ["dating(i, r)"], outcomes: [
            Accept(name: "jealous", when: ["anyone(o)"], topics: {"it": "recall flirted(r, o)"}, scene: [
                Say(i, "I hear {it}."),
                Say(r, "Yes, {it}. Badly."),
            ]),
        ]),
        Start(["dating(@ada, @bo)"]),"#,
        "offers ada bo => +0 Serenade (raise romance)
        play bo di Serenade
        step 4
        play ada bo Bicker => Ada → Bo: Bicker (accepted) | Ada: I hear you sang to Di. | Bo: Yes, I sang to Di. Badly.",
    );
}
