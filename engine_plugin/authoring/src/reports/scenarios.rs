//! How a world's own tests went.

use std::{fmt, sync::Arc};

use cif_core::{Rulebook, TestResult};
use serde_json::{Value, json};

use crate::json;

/// How each `Test` of a world went. It displays as `cif test` prints.
#[derive(Clone, Debug)]
pub struct TestReport {
    results: Vec<TestResult>,
}

impl TestReport {
    /// Runs the world's tests.
    pub fn new(rulebook: &Arc<Rulebook>) -> Self {
        Self {
            results: rulebook.run_tests(),
        }
    }

    /// Whether none failed.
    pub fn passed(&self) -> bool {
        self.failures() == 0
    }

    /// `{passed, failed, tests: [{name, failure}]}`.
    pub fn to_json(&self) -> Value {
        let row = |result: &TestResult| {
            let failure = result.failure.as_ref().map(json::diagnostic);
            json!({"name": result.name, "failure": failure})
        };
        let tests: Value = self.results.iter().map(row).collect();

        let failed = self.failures();
        json!({"passed": self.results.len() - failed, "failed": failed, "tests": tests})
    }

    fn failures(&self) -> usize {
        self.results
            .iter()
            .filter(|it| it.failure.is_some())
            .count()
    }
}

impl fmt::Display for TestReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for result in &self.results {
            match &result.failure {
                None => writeln!(f, "ok      {}", result.name)?,
                Some(failure) => writeln!(f, "FAILED  {}\n{failure}\n", result.name)?,
            }
        }

        let failed = self.failures();
        write!(f, "{} passed, {failed} failed", self.results.len() - failed)
    }
}
