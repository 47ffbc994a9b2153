//! Every table that the fast evaluator derives from a world.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use super::{
    exchanges::Exchanges,
    growth::Growth,
    index::ties::Ties,
    lower::{Catalogue, Lowerer, Scope},
    plan::{Plan, Who},
    questions::Questions,
    reach::{Input, Path, Read, Readers, Reads},
    sieve::{Sieve, builder::Builder, members::MemberBits},
    watch::Watch,
};
use crate::rulebook::{
    Book,
    exchange::NodeId,
    logic::{INITIATOR, Query, RESPONDER},
    rule::{Influence, Occasion, Trigger},
};

/// The sieves for initiating, for responding and for exchanges.
pub(super) const SIEVES: usize = 3;

/// The scope of an influence rule.
const DECIDING: Scope = Scope {
    viewer: Some(Who::Role(INITIATOR)),
    ..Scope::TRUTH
};

/// A world as the fast evaluator runs it. It never changes, so all stories of the world share it.
pub(crate) struct Program {
    book: Arc<Book>,
    pub(super) questions: Questions,
    pub(super) member_bits: MemberBits,
    initiating: Sieve,
    /// Absent if no rule tells initiating from responding.
    responding: Option<Sieve>,
    /// The positions of the rules for undirected intents.
    pub(in crate::eval) solo_rules: Vec<usize>,
    pub(super) exchanges: Exchanges,
    /// The plan of each trigger, given its first role.
    pub(super) triggers: Vec<Plan>,
    /// What an index must tell of a change at once.
    pub(super) dependents: Readers<Dependent>,
    /// What a table of scores must look at after a change.
    pub(super) score_readers: Readers<ScoreReader>,
    /// What every member with no ties shares.
    pub(super) no_ties: Arc<Ties>,
    /// For each numbered query, its plan for the truth and for a viewer, made when first needed.
    plans: Vec<[OnceLock<Box<Plan>>; 2]>,
}

/// Something in an index that a change can make stale.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dependent {
    Memo,
    Watch(Watch),
}

/// A part of a member's scores that a change can make stale.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ScoreReader {
    /// A term of the sieve for initiating, in the pairs where they are on this side.
    Term { side: u8, term: usize },
    /// Their motives, or their rules for undirected intents.
    Other,
}

impl Program {
    pub(crate) fn new(book: Arc<Book>) -> Self {
        let mut questions = Questions::new(&book.schema);
        add_routines(&book, &mut questions);

        let lower = &mut Lowerer {
            book: &book,
            questions: Catalogue::Open(&mut questions),
        };
        let mut member_bits = MemberBits::default();
        let triggers: Vec<Plan> = book
            .triggers
            .iter()
            .map(|trigger| lower_trigger(lower, trigger))
            .collect();
        let other_reads = other_reads(lower);
        add_remaining_questions(lower);
        let is_sided = book.rules.iter().any(|rule| rule.only.is_some());
        let mut initiating = influence_sieve(lower, &mut member_bits, Occasion::Initiating);
        let mut responding =
            is_sided.then(|| influence_sieve(lower, &mut member_bits, Occasion::Responding));
        let mut exchanges = Exchanges::new(lower, &mut member_bits);

        // Later sieves may have added rows that earlier ones file nothing under.
        let rows = questions.rows.len();
        for sieve in [&mut initiating, &mut exchanges.sieve]
            .into_iter()
            .chain(&mut responding)
        {
            sieve.allow_for_rows(rows);
        }
        Self {
            dependents: dependents(&book, &questions, &member_bits, &triggers),
            score_readers: score_readers(&initiating, other_reads),
            solo_rules: (0..book.rules.len())
                .filter(|&at| book.rules[at].solo)
                .collect(),
            no_ties: Arc::new(Ties::none(&questions)),
            plans: (0..book.numbered_queries)
                .map(|_| Default::default())
                .collect(),
            book,
            questions,
            member_bits,
            initiating,
            responding,
            exchanges,
            triggers,
        }
    }

    /// How the cost of a weighted rule grows with the cast, for one pair.
    pub(crate) fn rule_growth(&self, rule: &Influence) -> Growth {
        let (plan, each) = self.lowerer().influence(rule, Scope::seen_by(Who::Viewer));
        Growth::of_plan(&self.questions, &plan, each.as_ref())
    }

    /// How the cost of filling a query's roles grows with the cast.
    pub(crate) fn query_growth(&self, query: &Query, is_viewed: bool) -> Growth {
        Growth::of_plan(&self.questions, &self.plan(query, is_viewed), None)
    }

    /// Whether ranking a pair's offers tries the whole cast in a role that this node adds.
    pub(crate) fn tries_everyone(&self, node: NodeId) -> bool {
        !self.book.is_below_exchange(node) && self.exchanges.tries_everyone(node)
    }

    #[inline]
    pub(super) fn sieve_for(&self, occasion: Occasion) -> &Sieve {
        match (occasion, &self.responding) {
            (Occasion::Responding, Some(responding)) => responding,
            _ => &self.initiating,
        }
    }

    /// The plan of any query, for a viewer or for the truth.
    #[inline]
    pub(super) fn plan(&self, query: &Query, is_viewed: bool) -> Cow<'_, Plan> {
        let lower = || {
            let scope = if is_viewed {
                Scope::seen_by(Who::Viewer)
            } else {
                Scope::TRUTH
            };
            self.lowerer().query(query, scope)
        };
        match query.id {
            Some(id) => {
                let place = &self.plans[id.0 as usize][usize::from(is_viewed)];
                Cow::Borrowed(place.get_or_init(|| Box::new(lower())))
            }
            None => Cow::Owned(lower()),
        }
    }

    fn lowerer(&self) -> Lowerer<'_> {
        Lowerer {
            book: &self.book,
            questions: Catalogue::Closed(&self.questions),
        }
    }
}

/// Lowers the named conditions and quantities, which come after those that they use.
fn add_routines(book: &Book, questions: &mut Questions) {
    for condition in &book.definitions {
        for scope in [Scope::TRUTH, Scope::seen_by(Who::Viewer)] {
            let routine = Lowerer {
                book,
                questions: Catalogue::Open(questions),
            }
            .routine(condition, scope);
            questions.routines.push(routine);
        }
    }
}

/// Adds the questions of conversations, reactions, ambitions, storylines, stories and posts, whose plans
/// are made when first needed.
fn add_remaining_questions(lower: &mut Lowerer) {
    let book = lower.book;
    let viewed = Scope {
        is_fleeting: true,
        ..Scope::seen_by(Who::Viewer)
    };
    for conversation in &book.conversations {
        for when in conversation
            .beats
            .iter()
            .map(|beat| &beat.when)
            .chain([&conversation.when])
        {
            lower.query(when, viewed);
        }
        for rule in conversation.rules() {
            lower.influence(&rule.influence, viewed);
        }
    }
    for reaction in &book.reactions {
        let scope = Scope {
            viewer: reaction.by.and(viewed.viewer),
            ..viewed
        };
        lower.query(&reaction.when, scope);
        for rule in &reaction.rules {
            lower.query(&rule.influence.when, scope);
        }
    }

    for ambition in &book.ambitions {
        lower.query(&ambition.when, viewed);
        lower.query(&ambition.wants, viewed);
    }

    let stages = book
        .storylines
        .iter()
        .flat_map(|storyline| &storyline.stages);
    let checks = book
        .stories
        .iter()
        .flat_map(|story| &story.goals)
        .flat_map(|goal| &goal.checks);
    let posts = book.posts.iter().map(|post| &post.when);
    for when in checks
        .map(|check| &check.when)
        .chain(posts)
        .chain(stages.map(|stage| &stage.when))
    {
        lower.query(
            when,
            Scope {
                viewer: None,
                ..viewed
            },
        );
    }
}

fn influence_sieve(lower: &mut Lowerer, member_bits: &mut MemberBits, occasion: Occasion) -> Sieve {
    let book = lower.book;
    let mut builder = Builder::new(lower, member_bits);
    for rule in book
        .rules
        .iter()
        .filter(|rule| !rule.solo && rule.counts_for(occasion))
    {
        let weights: Vec<(usize, i64)> = rule
            .wants
            .iter()
            .map(|&(intent, weight)| (intent.0, weight.into()))
            .collect();
        builder.add_rule(&rule.influence, DECIDING, &weights);
    }
    builder.finish(occasion as usize, book.intents().len())
}

fn lower_trigger(lower: &mut Lowerer, trigger: &Trigger) -> Plan {
    let scope = Scope {
        is_fleeting: true,
        ..Scope::TRUTH
    };
    let Some((&(lead, sort), free)) = trigger.when.free.split_first() else {
        return lower.query(&trigger.when, scope);
    };
    let mut conjunction = lower.conjunction(&trigger.when.atoms, scope);
    conjunction.literals.push(Who::Role(lead).is_of(sort));
    lower.order(conjunction, free, vec![Who::Role(lead)], None)
}

/// What the parts of a score that no sieve sums read: motives, and rules for undirected intents.
fn other_reads(lower: &mut Lowerer) -> Vec<Read> {
    let book = lower.book;
    let solo = book
        .rules
        .iter()
        .filter(|rule| rule.solo)
        .map(|rule| &rule.influence);
    let goals = book.motives.goals.iter().map(|(_, rule)| &rule.influence);
    let amounts: Vec<_> = solo
        .chain(goals)
        .map(|rule| lower.times_counted(rule, DECIDING))
        .collect();

    let mut reads = Reads::new(book, &lower.questions);
    for amount in &amounts {
        reads.amount(amount);
    }
    let pair @ [decider, _] = [INITIATOR, RESPONDER].map(Who::Role);
    for need in book
        .motives
        .needs
        .iter()
        .filter(|need| !need.wants.is_empty())
    {
        reads.number(need.level, [decider; 2]);
        reads.number(need.intensity, [decider; 2]);
    }
    let minds = book
        .motives
        .minds
        .values()
        .chain(book.motives.personalities.values());
    for goal in minds.flat_map(|mind| &mind.goals) {
        reads.number(book.intents()[goal.intent.0].of, pair);
    }
    reads.finish()
}

fn dependents(
    book: &Book,
    questions: &Questions,
    member_bits: &MemberBits,
    triggers: &[Plan],
) -> Readers<Dependent> {
    let kept = questions.kept.iter().flat_map(|kept| &kept.reads);
    let mut all: Vec<_> = kept
        .chain(&member_bits.reads)
        .map(|read| entry(read, Dependent::Memo))
        .collect();
    for (at, plan) in triggers.iter().enumerate() {
        let mut reads = Reads::new(book, questions);
        reads.plan(plan, None);
        for read in reads.finish() {
            all.push(entry(&read, Dependent::Watch(Watch::Firings(at))));
            if book.triggers[at].edge {
                all.push(entry(&read, Dependent::Watch(Watch::Latches(at))));
            }
        }
    }
    Readers::new(all)
}

fn score_readers(sieve: &Sieve, other_reads: Vec<Read>) -> Readers<ScoreReader> {
    let mut all: Vec<_> = other_reads
        .iter()
        .map(|read| entry(read, ScoreReader::Other))
        .collect();
    for (at, term) in sieve.terms.iter().enumerate() {
        for read in term
            .factors
            .iter()
            .flat_map(|&factor| &sieve.factors[factor as usize].reads)
        {
            let side = read.path_to_role().map_or(INITIATOR, |(side, _)| side);
            all.push(entry(read, ScoreReader::Term { side, term: at }));
        }
    }
    Readers::new(all)
}

fn entry<T>(read: &Read, reader: T) -> (Input, Option<Path>, T) {
    let path = read.path_to_role().map(|(_, path)| path.clone());
    (read.source, path, reader)
}
