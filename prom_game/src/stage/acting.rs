//! Acts out the cues of a scene, and has bystanders react.

use bevy_cif::cif::{Change, Line, MemberId, Signal, Society};

use super::{Actor, FLOOR, Handover, Pose, SCALE, Stage, company::affinity};
use crate::{
    school::Report,
    ui::{Dialogue, SIZE, Tag},
};

/// How far apart two people stand when one has stepped up to the other.
const ARMS_LENGTH: f32 = 135.0;
const HANDOVER_SECONDS: f32 = 1.2;

impl Stage {
    /// Gives everyone the face of their last line, acts out the cues, and gives the speaker the floor.
    pub(crate) fn perform(&mut self, dialogue: &Dialogue, is_typing: bool) {
        let line = dialogue.line();
        // In a scene, people dance only when it says so.
        for actor in self.actors.iter_mut().filter(|it| it.pose == Pose::Dance) {
            actor.pose = Pose::Stand;
        }
        for said in dialogue.so_far() {
            if let Some(actor) = self
                .actor_mut(said.speaker)
                .filter(|_| said.emotion.is_some())
            {
                actor.emotion.clone_from(&said.emotion);
            }
            // Nobody leaves in the middle of a sentence.
            let is_over = !is_typing || !std::ptr::eq(said, line);
            said.cues.iter().for_each(|cue| self.travel(cue, is_over));
        }

        self.face([line.speaker, line.addressee]);
        for cue in &line.cues {
            self.gesture(cue, dialogue.seconds);
        }
        if let Some(speaker) = self.actor_mut(line.speaker) {
            speaker.talking = is_typing;
        }
    }

    /// Those who only watch take sides on a line.
    pub(crate) fn overhear(&mut self, society: &Society, line: &Line, leads: &[MemberId]) {
        let (Some(speaker), Some(emotion)) = (line.speaker, line.emotion.as_deref()) else {
            return;
        };
        for actor in self.bystanders(leads) {
            let side = affinity(society, actor.member, speaker).signum();
            match (emotion, side) {
                ("Sad" | "Embarrassed", -1) => actor.strike("Smug", Pose::Fold),
                ("Delighted" | "Smitten" | "Smug", -1) => actor.strike("Annoyed", Pose::Fold),
                ("Sad", _) => actor.strike("Sad", Pose::Stand),
                ("Embarrassed" | "Nervous", 1) => actor.strike("Nervous", Pose::Stand),
                ("Angry", 1) => actor.strike("Annoyed", Pose::Fold),
                ("Angry" | "Shocked", _) => actor.strike("Shocked", Pose::Stand),
                ("Delighted" | "Smitten", _) => actor.strike("Happy", Pose::Stand),
                _ => {}
            }
        }
    }

    /// Everyone takes in how an exchange went, if it made or broke a bond. Whoever it hurt keeps their own face.
    pub(crate) fn take_in(&mut self, society: &Society, report: &Report) {
        let leads = &report.leads();
        let changes = || report.happenings().flat_map(|it| &it.changes);
        let is_a_blow = |change: &&Change| {
            Tag::of(society, change).is_some_and(|tag| tag.kind.flag && !tag.is_welcome)
        };
        let is_hurt = |member| changes().filter(is_a_blow).any(|it| it.first == member);
        let is_good_news =
            report
                .played
                .happening
                .changes
                .iter()
                .find_map(|change| match change.key.as_str() {
                    _ if change.from == change.to => None,
                    "dating" | "friends" => Some(change.to != 0),
                    "enemies" => Some(change.to == 0),
                    _ => None,
                });
        let Some(is_good_news) = is_good_news else {
            return;
        };
        for actor in self.bystanders(leads).filter(|it| !is_hurt(it.member)) {
            let sides = leads
                .iter()
                .map(|&lead| affinity(society, actor.member, lead));
            match (is_good_news, sides.sum::<i32>().signum()) {
                (true, 1) => actor.strike("Delighted", Pose::Cheer),
                (true, 0) => actor.strike("Happy", Pose::Stand),
                (true, _) => actor.strike("Annoyed", Pose::Fold),
                (false, -1) => actor.strike("Smug", Pose::Point),
                (false, _) => actor.strike("Shocked", Pose::Shrug),
            }
        }
    }

    /// Nobody is one in a scene that has no leads.
    fn bystanders(&mut self, leads: &[MemberId]) -> impl Iterator<Item = &mut Actor> {
        let all = self.actors.iter_mut();
        all.filter(move |actor| !leads.is_empty() && !leads.contains(&actor.member))
    }

    /// The part of a cue that lasts for the rest of the scene.
    fn travel(&mut self, cue: &Signal, is_line_over: bool) {
        let goal = cue
            .role("whom")
            .and_then(|whom| self.actor(whom))
            .map(|it| it.feet.x);
        let Some(actor) = self.actor_mut(cue.role("who")) else {
            return;
        };
        match (cue.name.as_str(), goal) {
            ("approach" | "give" | "pass_note", Some(goal)) => {
                let (walker, from) = (actor.member, actor.feet.x);
                let to = goal + (from - goal).clamp(-ARMS_LENGTH, ARMS_LENGTH);
                actor.feet.x = to;
                actor.feet.y = actor.feet.y.max(FLOOR + 22.0);
                actor.scale = SCALE * 1.1;
                // Whoever stood there would be hidden, so they change places.
                let is_in_the_way = |it: &&mut Actor| {
                    it.member != walker && (it.feet.x - to).abs() < ARMS_LENGTH / 2.0
                };
                if let Some(other) = self.actors.iter_mut().find(is_in_the_way) {
                    other.feet.x = from;
                }
            }
            ("walk_off", _) if is_line_over => {
                actor.faces_left = actor.feet.x < SIZE.x / 2.0;
                actor.feet.x = if actor.faces_left {
                    -150.0
                } else {
                    SIZE.x + 150.0
                };
            }
            _ => {}
        }
    }

    /// The part of a cue that is held for its line.
    fn gesture(&mut self, cue: &Signal, seconds: f32) {
        let [who, whom] = ["who", "whom"].map(|role| cue.role(role));
        self.face([who, whom]);
        let Some(actor) = self.actor_mut(who) else {
            return;
        };
        match cue.name.as_str() {
            "point" => actor.pose = Pose::Point,
            "fold_arms" => actor.pose = Pose::Fold,
            "shrug" => actor.pose = Pose::Shrug,
            "reach_out" => actor.pose = Pose::Reach,
            "cheer" => actor.pose = Pose::Cheer,
            "dance" => actor.pose = Pose::Dance,
            "recoil" => actor.feet.x += if actor.faces_left { 45.0 } else { -45.0 },
            "turn_away" => (actor.faces_left, actor.pose) = (!actor.faces_left, Pose::Fold),
            "walk_off" if !(0.0..SIZE.x).contains(&actor.feet.x) => {
                actor.faces_left = actor.feet.x < 0.0
            }
            "give" => self.hand_over("parcel", [who, whom], seconds),
            "pass_note" => self.hand_over("note", [who, whom], seconds),
            _ => {}
        }
    }

    fn hand_over(&mut self, prop: &'static str, pair: [Option<MemberId>; 2], seconds: f32) {
        let [Some(from), Some(to)] = pair.map(|member| {
            let actor = self.actor_mut(member)?;
            actor.pose = Pose::Reach;
            Some(actor.hand())
        }) else {
            return;
        };
        let share = (seconds / HANDOVER_SECONDS).min(1.0);
        self.handover = Some(Handover {
            prop,
            at: from.lerp(to, share),
        });
    }
}

impl Actor {
    fn strike(&mut self, emotion: &str, pose: Pose) {
        self.emotion = Some(emotion.into());
        self.pose = pose;
    }
}
