//! Random things to do to a society, and everything that can be asked of one.

use cif_core::{MemberId, Profile, Report, Society};

use crate::generate::Dice;

/// Does one thing that the seed picks, and says what came of it.
pub(crate) fn step(society: &mut Society, seed: u64) -> String {
    let (dice, stage) = (
        &mut Dice::new(seed),
        society.on_stage().collect::<Vec<MemberId>>(),
    );
    let (a, b) = (dice.pick(&stage), dice.pick(&stage));
    match dice.below(16) {
        0..5 => {
            let offers = society.offers(a, b).unwrap();
            let the_move = (!offers.is_empty()).then(|| dice.pick(&offers).to_move());
            let turn = the_move
                .map(|the_move| society.take_turn(&the_move).unwrap())
                .unwrap_or_default();
            format!(
                "{:?} {:?}",
                turn.happenings().collect::<Vec<_>>(),
                turn.played
                    .iter()
                    .map(|it| it.scene.to_string())
                    .collect::<Vec<_>>()
            )
        }
        5..9 if a != b => {
            let report = Report::new("test", [dice.effect(&["x", "y"]), dice.effect(&["x", "y"])])
                .by("x", a)
                .about("y", b);
            format!(
                "{:?}",
                society
                    .report(&report.seen_by([dice.pick(&stage)]))
                    .unwrap()
                    .happening
            )
        }
        9 => format!("{:?}", society.run_triggers().unwrap()),
        10 => format!(
            "{:?}",
            society
                .join(Profile::new(format!("new{seed}"), "Newcomer"))
                .unwrap()
        ),
        11 if stage.len() > 4 => format!("{:?}", society.leave(a)),
        12 if stage.len() > 4 && seed.is_multiple_of(3) => {
            format!("{:?}", society.set_on_stage(a, false))
        }
        _ => format!("{:?}", society.advance().expired),
    }
}

/// The volitions, offers, reasons and answers between some pairs.
pub(crate) fn opinions(society: &Society, deciders: usize, others: usize) -> Vec<String> {
    let stage: Vec<MemberId> = society.on_stage().collect();
    let pairs = stage.iter().rev().take(deciders).flat_map(|&a| {
        stage
            .iter()
            .step_by(stage.len().div_ceil(others))
            .map(move |&b| (a, b))
    });
    let opinion = |(a, b): (MemberId, MemberId)| {
        let offers = society.offers(a, b).unwrap().into_iter().map(|offer| {
            let (reasons, response) = (offer.reasons().unwrap(), offer.response().unwrap());
            assert_eq!(
                reasons.iter().map(|it| it.weight).sum::<i64>(),
                offer.score(),
                "reasons for {offer:?}"
            );
            assert_eq!(
                response.reasons.iter().map(|it| it.weight).sum::<i64>(),
                response.score,
                "answer to {offer:?}"
            );
            format!("{offer:?} {:?} {}", offer.roles(), response.score)
        });
        format!(
            "{a} {b} {:?} {:?}",
            society.volitions(a, b).unwrap(),
            offers.collect::<Vec<String>>()
        )
    };
    pairs.map(opinion).collect()
}
