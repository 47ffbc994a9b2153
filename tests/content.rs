//! The shipped worlds are sound, large enough and balanced.

use std::{collections::BTreeSet, fs};

use bevy_cif::cif::{
    Aim, Cause, MemberId, MemberKind, Name, Planner, Playthrough, Society, Sources, Story,
    StoryKind, StoryMove, Trace, Verdict, inspect::Coverage,
};

use crate::{SCHOOL, assert_tests_pass, compile, path, world};

fn start(story: &Story) -> Playthrough {
    Playthrough::new(Society::new(SCHOOL.clone(), 0), &story.id).unwrap()
}

fn campaigns() -> impl Iterator<Item = &'static Story> {
    SCHOOL
        .stories()
        .iter()
        .filter(|story| story.kind == StoryKind::Campaign)
}

#[test]
fn every_world_is_free_of_warnings_and_passes_its_own_tests() {
    for entry in fs::read_dir(path("assets/worlds")).unwrap() {
        let book = world(entry.unwrap().file_name().to_str().unwrap());
        assert!(book.lint().is_empty(), "{}", book.lint());
        assert_tests_pass(&book);
    }
}

#[test]
fn the_school_is_as_large_as_promised() {
    let it = SCHOOL.census();
    // A climax is played once, so it is the exchanges that need the variety.
    let files = SCHOOL.sources().iter().filter(|(path, _)| {
        !matches!(
            path.split_once('/'),
            Some(("climaxes" | "stories" | "tests", _))
        )
    });
    let everyday =
        compile(files.fold(Sources::default(), |all, (path, text)| all.with(path, text))).census();
    let counts = [
        (it.characters, 18),
        (it.items, 30),
        (it.exchanges, 40),
        (it.influence_rules, 1200),
        (it.triggers, 40),
        (everyday.scenes, 800),
        (everyday.topical_scenes * 3, everyday.scenes),
        (everyday.dialogue_words, 45_000),
        (it.backstory, 80),
        (it.posts, 120),
        (campaigns().count(), 6),
        (it.stories, 13),
    ];
    assert!(counts.iter().all(|(have, least)| have >= least), "{it:#?}");
    for story in campaigns() {
        assert!(
            (2..=4).contains(&story.days.len())
                && (3..=5).contains(&story.goals.len())
                && story.endings.len() >= 4,
            "{}",
            story.id
        );
    }
}

#[test]
fn everything_that_a_story_shows_has_art() {
    let art = |file: String| assert!(path("assets/art").join(&file).is_file(), "{file}");
    SCHOOL
        .stories()
        .iter()
        .flat_map(|story| &story.days)
        .for_each(|day| art(format!("settings/{}.png", day.setting)));
    SCHOOL
        .stories()
        .iter()
        .flat_map(|story| &story.days)
        .flat_map(|day| &day.cast)
        .for_each(|id| art(format!("people/{id}/body.png")));
    SCHOOL
        .emotions()
        .iter()
        .for_each(|emotion| art(format!("faces/{}.png", emotion.to_lowercase())));
}

/// After changing the rules, `cif solve assets/worlds/prom --save tests/solutions` writes new ones.
#[test]
fn every_goal_and_ending_has_a_solution_that_needs_no_influence() {
    for story in SCHOOL.stories() {
        let goals = story.goals.iter().map(|goal| {
            (
                format!("goal-{}", goal.id),
                Aim::Goals(vec![goal.id.clone()]),
            )
        });
        for (name, aim) in goals.chain(story.endings.iter().map(|ending| {
            (
                format!("ending-{}", ending.id),
                Aim::Ending(ending.id.clone()),
            )
        })) {
            let file = format!("tests/solutions/{}/{name}.ron", story.id);
            let trace: Trace =
                ron::from_str(&fs::read_to_string(path(&file)).expect(&file)).unwrap();
            let mut state = trace.start(SCHOOL.clone()).unwrap();
            for story_move in &trace.moves {
                if let StoryMove::Play(named) = story_move {
                    let the_move = state.society().resolve_move(named).unwrap();
                    let offers = state
                        .society()
                        .offers(the_move.initiator, the_move.responder)
                        .unwrap();
                    assert!(
                        named.verdict.is_none()
                            && offers
                                .iter()
                                .take(story.offers)
                                .any(|it| it.exchange().name == named.exchange),
                        "{file}"
                    );
                }
                state.apply(story_move).expect(&file);
            }
            assert!(
                Planner::new(&start(story), aim)
                    .unwrap()
                    .is_reached(&state)
                    .unwrap(),
                "{file}"
            );
        }
    }
}

#[test]
fn campaign_goals_are_seldom_met_by_chance() {
    const RUNS: u64 = 40;
    for story in campaigns() {
        let mut met = vec![0; story.goals.len()];
        for run in 0..RUNS {
            let mut state = start(story);
            state.play_at_random(run).unwrap();
            met.iter_mut()
                .zip(state.goals_met().unwrap())
                .for_each(|(count, met)| *count += u64::from(met));
        }
        assert!(
            met.iter().all(|count| count * 100 <= 30 * RUNS),
            "{}: {met:?} of {RUNS}",
            story.id
        );
    }
}

#[test]
fn no_campaign_goal_falls_to_one_move_repeated() {
    for story in campaigns() {
        let opening = start(story);
        for the_move in opening
            .offers()
            .unwrap()
            .iter()
            .map(|offer| offer.to_move())
        {
            let mut state = opening.clone();
            while !state.is_over() {
                let offers = state
                    .society()
                    .offers(the_move.initiator, the_move.responder)
                    .unwrap();
                let allowed = offers
                    .iter()
                    .take(story.offers)
                    .any(|it| it.exchange().name == the_move.exchange);
                if !allowed || state.take_turn(&the_move).is_err() {
                    state.end_day().unwrap();
                }
            }
            assert!(
                !state.goals_met().unwrap().contains(&true),
                "{}: {:?}",
                story.id,
                state.society().name_move(&the_move)
            );
        }
    }
}

#[test]
fn no_campaign_goal_falls_to_the_star_repeating_one_exchange_with_whoever_says_yes() {
    let mut fallen = Vec::new();
    for story in campaigns() {
        for exchange in SCHOOL.exchanges() {
            let mut state = start(story);
            let star = state
                .society()
                .member(story.star.as_ref().unwrap())
                .unwrap();
            while !state.is_over() {
                let society = state.society();
                let pairs = society
                    .on_stage()
                    .flat_map(|other| [(star, other), (other, star)]);
                let offers = pairs.flat_map(|(a, b)| {
                    society.offers(a, b).unwrap().into_iter().take(story.offers)
                });
                let best = offers
                    .filter(|it| it.exchange().name == exchange.name)
                    .max_by_key(|it| (it.verdict().unwrap() == Verdict::Accept, it.score()));
                if best
                    .map(|it| it.to_move())
                    .is_none_or(|the_move| state.take_turn(&the_move).is_err())
                {
                    state.end_day().unwrap();
                }
            }
            let met = story
                .goals
                .iter()
                .zip(state.goals_met().unwrap())
                .filter(|&(_, met)| met);
            fallen.extend(met.map(|(goal, _)| {
                format!("{} in {} falls to {}", goal.id, story.id, exchange.name)
            }));
        }
    }
    assert_eq!(fallen, [""; 0]);
}

#[test]
fn a_thousand_stories_differ_and_use_the_whole_world() {
    let (mut coverage, mut stories) = (Coverage::default(), BTreeSet::new());
    for seed in 0..1000 {
        let (mut society, mut story) = (Society::new(SCHOOL.clone(), seed), Vec::new());
        let mut cast: Vec<(u64, MemberId)> = (1..)
            .zip(society.on_stage())
            .map(|(at, member): (u64, _)| {
                (((seed + 1) * 7919 + at * 104_729).pow(2) % 1009, member)
            })
            .collect();
        cast.sort_unstable();
        cast[6..]
            .iter()
            .for_each(|&(_, member)| society.set_on_stage(member, false).unwrap());
        for _ in 0..30 {
            let the_move = society
                .draw_move()
                .unwrap()
                .expect("something should be on offer");
            coverage
                .note_rules(&society, the_move.initiator, the_move.responder)
                .unwrap();
            coverage
                .note_rules(&society, the_move.responder, the_move.initiator)
                .unwrap();
            let turn = society
                .take_turn(&the_move)
                .expect("every offer should have an outcome");
            for line in turn.played.iter().flat_map(|played| &played.scene.lines) {
                assert!(!line.text.contains(['{', '}', '|']), "{line}");
            }
            turn.happenings()
                .for_each(|happening| coverage.note(happening));
            story.extend(
                turn.happenings()
                    .filter(|it| matches!(it.cause, Cause::Exchange { .. }))
                    .map(|it| society.retell(it)),
            );
        }
        stories.insert(story);
    }
    assert_eq!(stories.len(), 1000);
    let times = |verdicts: &[Verdict]| {
        SCHOOL
            .exchanges()
            .iter()
            .map(|it| {
                verdicts
                    .iter()
                    .map(|&verdict| coverage.times(&it.name, verdict))
                    .sum()
            })
            .collect::<Vec<usize>>()
    };
    let (played, accepted) = (
        times(&[Verdict::Accept, Verdict::Neutral, Verdict::Reject]),
        times(&[Verdict::Accept]),
    );
    assert!(!played.contains(&0), "{played:?}");
    assert!(
        (35..=75).contains(&(100 * accepted.iter().sum::<usize>() / played.iter().sum::<usize>()))
    );
    let (idle, (unseen, scenes)) = (
        coverage.idle_rules(&SCHOOL).len(),
        coverage.unseen_outcomes(&SCHOOL),
    );
    assert!(
        idle * 10 <= SCHOOL.rules().len(),
        "{idle} rules never fired"
    );
    assert!(
        unseen.len() * 10 <= scenes,
        "{} of {scenes} scenes were never seen",
        unseen.len()
    );
}

#[test]
fn a_dozen_of_the_schools_storylines_turn_up_in_twenty_runs() {
    let mut found = BTreeSet::new();
    for seed in 0..20 {
        let mut society = Society::new(SCHOOL.clone(), seed);
        for _ in 0..100 {
            let the_move = society.draw_move().unwrap().unwrap();
            society.take_turn(&the_move).unwrap();
        }
        let complete = society.storylines().filter(|it| it.is_complete);
        found.extend(complete.map(|it| it.storyline.clone()));
    }
    assert!(SCHOOL.storylines().len() >= 20);
    assert!(found.len() >= 12, "{found:?}");
}

fn students() -> impl Iterator<Item = &'static str> {
    let characters = SCHOOL.cast().filter(|it| it.kind == MemberKind::Character);
    characters.map(|it| it.id.as_str())
}

#[test]
fn every_student_has_a_dozen_scenes_of_their_own() {
    let exchanges = Vec::from_iter(
        SCHOOL
            .sources()
            .iter()
            .filter(|(file, _)| file.starts_with("exchanges/")),
    );
    for id in students() {
        let conditions = ["i", "r"].map(|role| format!("\"{role} is @{id}\""));
        let mentions = |text: &str| {
            conditions
                .iter()
                .map(|it| text.matches(it).count())
                .sum::<usize>()
        };
        assert!(
            exchanges
                .iter()
                .map(|(_, text)| mentions(text))
                .sum::<usize>()
                >= 12,
            "{id}"
        );
    }
}

#[test]
fn every_student_has_each_gesture_in_both_outfits() {
    for id in students() {
        let has = |costume: &str| path(&format!("assets/art/poses/{id}/{costume}.png")).is_file();
        assert!(has("prom-stand"), "{id}");
        for pose in ["point", "fold", "shrug", "reach", "cheer", "dance"] {
            assert!(
                has(&format!("school-{pose}")) && has(&format!("prom-{pose}")),
                "{id}: {pose}"
            );
        }
    }
}

#[test]
fn few_hands_hold_fewer_than_three_intents() {
    let society = Society::new(SCHOOL.clone(), 0);
    let (mut hands, mut dull) = (0, 0);
    for initiator in society.on_stage() {
        for responder in society.on_stage().filter(|&it| it != initiator) {
            let offers = society.offers(initiator, responder).unwrap();
            let intents =
                BTreeSet::from_iter(offers.iter().take(5).map(|it| it.intent().to_string()));
            hands += 1;
            dull += usize::from(intents.len() < 3);
        }
    }
    assert!(hands > 300 && dull * 100 <= hands * 15, "{dull} of {hands}");
}

#[test]
fn in_every_campaign_a_rival_acts_on_an_ambition() {
    for story in campaigns() {
        let mut state = start(story);
        state.play_at_random(0).unwrap();
        let society = state.society();
        assert!(
            society
                .history()
                .any(|it| society.ambition_behind(it).is_some()),
            "{}",
            story.id
        );
    }
}

#[test]
fn every_par_is_the_length_of_a_solution() {
    for story in SCHOOL.stories() {
        let files = fs::read_dir(path(&format!("tests/solutions/{}", story.id))).unwrap();
        let lengths = files.filter_map(|file| {
            let trace: Trace =
                ron::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
            let mut state = trace.start(SCHOOL.clone()).unwrap();
            let turns = trace
                .moves
                .iter()
                .filter_map(|it| state.apply(it).unwrap())
                .count();
            state.finish().unwrap();
            let met = state.goals_met().unwrap();
            story.endings[0]
                .goals
                .iter()
                .all(|&goal| met[goal])
                .then_some(turns as u32)
        });
        assert_eq!(story.par, lengths.min(), "{}", story.id);
    }
}

/// Follows every way through the conversation that is open, and notes each beat that is passed.
fn talk_out(state: &Playthrough, beats: &mut BTreeSet<Name>) {
    let Some(open) = state.society().conversations().iter().next() else {
        return;
    };
    let choices = state.society().choices(open).unwrap();
    // The planner would pick among several replies, and the player can't.
    assert!(
        open.chooser == open.participants[0] || choices.len() == 1,
        "{} after {:?}",
        open.name,
        open.last_beat
    );
    for choice in &choices {
        let mut next = state.clone();
        next.speak(open.chooser, Some(choice)).unwrap();
        beats.insert(choice.beat.clone());
        talk_out(&next, beats);
    }
}

#[test]
fn every_campaign_ends_in_a_conversation_that_turns_on_how_the_week_went() {
    for story in campaigns() {
        let file = format!(
            "tests/solutions/{}/ending-{}.ron",
            story.id, story.endings[0].id
        );
        let best: Trace = ron::from_str(&fs::read_to_string(path(&file)).unwrap()).unwrap();
        let [idle, earned] = [&[][..], &best.moves].map(|week| {
            let mut state = start(story);
            for story_move in week {
                state.apply(story_move).unwrap();
            }
            while state.day_index() + 1 < story.days.len() {
                assert_eq!(state.openings().unwrap(), []);
                state.end_day().unwrap();
            }
            let openings = state.openings().unwrap();
            assert_eq!(openings.len(), 1, "{}", story.id);
            state.apply(&openings[0]).unwrap();
            let mut beats = BTreeSet::new();
            talk_out(&state, &mut beats);
            beats
        });
        assert!(idle.len() >= 13 && !earned.is_subset(&idle), "{}", story.id);
    }
}
