//! Lowers the conditions that ask about one fact: tests, `knows`, and tests in order.

use std::sync::Arc;

use super::{Catalogue, Conjunction, Lowerer, Scope, push_plan};
use crate::{
    eval::fast::{
        plan::{Check, Literal, Lookup, Plan, Who},
        questions::{Row, Storage},
    },
    rulebook::{
        logic::{Argument, Asks, Atom, Probe, Query, Test, roles_of},
        schema::TypeId,
    },
    syntax::operators::{Comparison, Window},
};

impl Lowerer<'_> {
    pub(super) fn test(&mut self, probe: &Probe, holds: bool, scope: Scope, out: &mut Conjunction) {
        let lookup = lookup(probe, scope);
        if !self.kept_test(&lookup, holds, out) {
            out.push(Check::Reads { lookup, holds });
        }
    }

    /// `knows` is what the knower believes and, of a private fact, what the viewer does too.
    pub(super) fn knows(
        &mut self,
        knower: Who,
        source: Option<Who>,
        probe: &Probe,
        holds: bool,
        scope: Scope,
        out: &mut Conjunction,
    ) {
        let lookup = lookup(probe, scope);
        let mut both = Conjunction::default();
        let is_kept = self.belief(knower, source, &lookup, true, &mut both)
            && lookup.viewer.is_none_or(|viewer| {
                (viewer, None) == (knower, source)
                    || self.belief(viewer, None, &lookup, true, &mut both)
            });
        if !is_kept {
            return out.push(Check::Knows {
                knower,
                source,
                lookup,
                holds,
            });
        }
        if lookup.test.default {
            demand_presence(source.into_iter().chain([knower]), &lookup, &mut both);
        }
        let Conjunction { literals, checks } = both;
        push_plan(
            Plan {
                literals,
                ..Plan::checking(checks)
            },
            holds,
            out,
        );
    }

    /// Tests can be in order only if each holds, which rules out most pairs by their bits.
    pub(super) fn ordered(&mut self, groups: &[Vec<Probe>], scope: Scope, out: &mut Conjunction) {
        let lower = |group: &Vec<Probe>| group.iter().map(|probe| lookup(probe, scope)).collect();
        let groups: Vec<Vec<Lookup>> = groups.iter().map(lower).collect();
        for lookup in groups
            .iter()
            .flatten()
            .filter(|lookup| !lookup.test.default)
        {
            self.kept_test(lookup, true, out);
        }
        out.push(Check::Ordered(groups));
    }

    /// The one literal for a query that only asks whether somebody is at the other end of a tie.
    pub(super) fn has_any(&mut self, query: &Query, scope: Scope) -> Option<Literal> {
        let (&[(free, _)], [Atom::Test { probe, holds }]) = (&query.free[..], &query.atoms[..])
        else {
            return None;
        };
        let end = probe
            .args
            .iter()
            .position(|&term| term == Argument::Role(free))?;
        let known = probe.args[1 - end];
        let is_only_apart = query.apart & !roles_of([&known]) == 0;
        if !probe.test.binary || *holds == probe.test.default || !is_only_apart {
            return None;
        }

        let lookup = lookup(probe, scope);
        let who = scope.who(known);
        if let Some(viewer) = lookup.viewer {
            let question = self.private_question(&lookup.test)?;
            let question = &self.questions.beliefs[question];
            let row = if end == 1 {
                question.about_first
            } else {
                question.about_second
            };
            return Some(Literal::tie(viewer, row, who, true));
        }
        let row = self.fact_row(&lookup.test)?;
        let column = self
            .questions
            .occupied(if end == 1 { row } else { row.reversed() });
        Some(Literal::Column {
            column,
            who,
            set: true,
        })
    }

    /// Asks to be told whenever a write that fits a test enters or leaves its window.
    pub(super) fn note_counted(&mut self, lookup: &Lookup) {
        let Catalogue::Open(questions) = &mut self.questions else {
            return;
        };
        if let Some(at) = questions.find_fact(&lookup.test) {
            questions.facts[at].is_counted = true;
        }
        if let Some(at) = questions.find_belief(&lookup.test, false) {
            questions.beliefs[at].is_counted = true;
        }
    }

    /// The row of those toward whom a number is not its default.
    pub(super) fn unusual_row(&mut self, of: TypeId) -> Option<Row> {
        let kind = &self.book.schema[of];
        if kind.places() == 1 {
            return None;
        }
        self.fact_row(&Arc::new(Test {
            types: [of].into_iter().collect(),
            binary: true,
            asks: Asks::Held(Comparison::Unequal, kind.default),
            window: Window::NOW,
            default: false,
            private: kind.private,
        }))
    }

    /// Adds a test as the index has it, and says whether the index does.
    pub(super) fn kept_test(
        &mut self,
        lookup: &Lookup,
        holds: bool,
        out: &mut Conjunction,
    ) -> bool {
        if let Some(viewer) = lookup.viewer {
            return self.private_question(&lookup.test).is_some()
                && self.belief(viewer, None, lookup, holds, out);
        }
        let [first, second] = lookup.about;
        let set = holds != lookup.test.default;
        out.literals.push(match self.fact_place(&lookup.test) {
            Some(Storage::Column(column)) => Literal::Column {
                column,
                who: first,
                set,
            },
            Some(Storage::Row(row)) => Literal::tie(first, row, second, set),
            None => return false,
        });
        true
    }

    /// Adds that a believer's answer is `holds`, and says whether the index has their answers.
    fn belief(
        &mut self,
        believer: Who,
        source: Option<Who>,
        lookup: &Lookup,
        holds: bool,
        out: &mut Conjunction,
    ) -> bool {
        let Some(at) = self.belief_question(&lookup.test, source.is_some()) else {
            return false;
        };
        let question = &self.questions.beliefs[at];
        let about @ [first, second] = lookup.about;
        let set = holds != lookup.test.default;

        // With only two members named, the tie between them is the whole answer.
        if !lookup.test.binary && source.is_none() {
            out.literals
                .push(Literal::tie(believer, question.about_first, first, set));
            return true;
        }
        if set {
            let named = [
                (question.about_first, first),
                (question.about_second, second),
            ];
            let named = named.into_iter().chain(question.heard_from.zip(source));
            out.literals
                .extend(named.map(|(row, who)| Literal::tie(believer, row, who, true)));
        }
        out.push(Check::Believes {
            question: at as u32,
            believer,
            source,
            about,
            set,
        });
        true
    }

    fn fact_row(&mut self, test: &Arc<Test>) -> Option<Row> {
        match self.fact_place(test)? {
            Storage::Row(row) => Some(row),
            Storage::Column(_) => None,
        }
    }

    fn fact_place(&mut self, test: &Arc<Test>) -> Option<Storage> {
        let at = match (self.questions.find_fact(test), &mut self.questions) {
            (Some(at), _) => at,
            (None, Catalogue::Open(questions)) => questions.add_fact(&self.book.schema, test),
            (None, Catalogue::Closed(_)) => return None,
        };
        Some(self.questions.facts[at].place)
    }

    /// The belief question that a viewer's reading of a test is. A group that mixes private and
    /// public flags has none, since it is part belief and part truth.
    fn private_question(&mut self, test: &Arc<Test>) -> Option<usize> {
        let is_all_private = test.types.iter().all(|&of| self.book.schema[of].private);
        is_all_private.then(|| self.belief_question(test, false))?
    }

    /// Beliefs about an external type, or a number that drifts off its default, are not kept,
    /// because they change for everyone, even with nothing remembered.
    fn belief_question(&mut self, test: &Arc<Test>, heard: bool) -> Option<usize> {
        let schema = &self.book.schema;
        let changes_unseen = |&of: &TypeId| schema[of].external || schema[of].leaves_its_default();
        if test.types.iter().any(changes_unseen) {
            return None;
        }
        match (self.questions.find_belief(test, heard), &mut self.questions) {
            (None, Catalogue::Open(questions)) => Some(questions.add_belief(schema, test, heard)),
            (found, _) => found,
        }
    }
}

pub(super) fn lookup(probe: &Probe, scope: Scope) -> Lookup {
    Lookup {
        test: probe.test.clone(),
        about: scope.pair(probe.args),
        viewer: scope.viewer.filter(|_| probe.test.private),
    }
}

/// Nobody knows anything, not even a default, of someone who has left or of a pair of one.
fn demand_presence(people: impl Iterator<Item = Who>, lookup: &Lookup, out: &mut Conjunction) {
    // Only nobody is not the same as themselves.
    let is_present = |who: Who| Check::Same {
        pair: [who; 2],
        same: true,
    };
    out.checks
        .extend(people.chain(lookup.about).map(is_present));
    if lookup.test.binary {
        out.push(Check::Same {
            pair: lookup.about,
            same: false,
        });
    }
}
