//! Points for tests, in subtasks.

pub struct Scoring {
    pub subtasks: Vec<Subtask>,
}

pub struct Subtask {
    pub id: u32,
    pub rule: Rule,
    /// Its own score, which bounds that of the rule `min`.
    pub score: f64,
    /// The index and the points of each of its tests.
    pub tests: Vec<(usize, f64)>,
    /// The indices of the subtasks that must pass for it to count.
    pub needs: Vec<usize>,
}

/// How the points of a subtask come from those that its tests earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rule {
    Min,
    Sum,
    Max,
}

/// For the test at each index, whether a program passed it. `None` if it counts for nobody.
type Passed<'a> = &'a [Option<bool>];

impl Subtask {
    /// The points, and whether a test has failed. As on Hydro, `max` runs no more tests once it has its whole score.
    fn result(&self, passed: Passed) -> (f64, bool) {
        let (mut points, mut has_failed) = (None, false);
        for (passed, worth) in self.tests.iter().filter_map(|&(test, worth)| Some((passed[test]?, worth))) {
            let earned = if passed { worth } else { 0.0 };
            has_failed |= !passed;
            points = Some(match self.rule {
                Rule::Min => earned.min(points.unwrap_or(self.score)),
                Rule::Sum => earned + points.unwrap_or(0.0),
                Rule::Max => earned.max(points.unwrap_or(0.0)),
            });
            if self.rule == Rule::Max && points == Some(self.score) {
                break;
            }
        }
        (points.unwrap_or(0.0), has_failed)
    }
}

impl Scoring {
    /// The points of each subtask.
    fn points(&self, passed: Passed) -> Vec<f64> {
        let (points, mut failed): (Vec<f64>, Vec<bool>) =
            self.subtasks.iter().map(|subtask| subtask.result(passed)).unzip();
        let is_closed =
            |index: usize, failed: &[bool]| self.subtasks[index].needs.iter().any(|&need| failed[need]);
        // A failure spreads along the dependencies.
        while let Some(index) = (0..failed.len()).find(|&index| !failed[index] && is_closed(index, &failed)) {
            failed[index] = true;
        }
        (0..points.len()).map(|index| if is_closed(index, &failed) { 0.0 } else { points[index] }).collect()
    }
}

/// The `stated` points, where those that have none share what is left of the `total`. As on Hydro, the shares are whole
/// numbers, and the last ones get the remainder.
pub fn shares(total: f64, stated: &[Option<f64>]) -> Vec<f64> {
    let mut left = (total - stated.iter().flatten().sum::<f64>()).max(0.0);
    let mut sharing = stated.iter().filter(|points| points.is_none()).count();
    let mut share = || {
        let points = if sharing == 1 { left } else { (left / sharing as f64).floor() };
        left -= points;
        sharing -= 1;
        points
    };
    stated.iter().map(|points| points.unwrap_or_else(&mut share)).collect()
}

/// How a program did.
pub struct Score {
    pub total: f64,
    pub full: f64,
    /// The id, the points and the full points of each subtask that is shown.
    pub subtasks: Vec<(u32, f64, f64)>,
}

impl Score {
    /// Without a `scoring` it is out of 100, with each test worth the same. That is rounded down, so 100 means all.
    pub fn new(scoring: Option<&Scoring>, passed: Passed) -> Self {
        let Some(scoring) = scoring else {
            let graded = || passed.iter().flatten();
            let total = 100 * graded().filter(|&&passed| passed).count() / graded().count().max(1);
            return Self { total: total as f64, full: 100.0, subtasks: Vec::new() };
        };
        let best: Vec<Option<bool>> = passed.iter().map(|passed| passed.and(Some(true))).collect();
        let [earned, full, stated] =
            [passed, &best, &vec![Some(true); passed.len()]].map(|passed| scoring.points(passed));
        // The points of a test that counts for nobody go to the others, in proportion.
        let scale =
            Some(stated.iter().sum::<f64>() / full.iter().sum::<f64>()).filter(|scale| scale.is_finite());
        let rounded = |points: f64| (points * scale.unwrap_or(1.0) * 100.0).round() / 100.0;
        // A lone subtask that only adds up its tests is not worth showing.
        let is_plain_sum = matches!(scoring.subtasks[..], [Subtask { rule: Rule::Sum, .. }]);
        let shown = scoring.subtasks.iter().enumerate().filter(|_| !is_plain_sum);
        let subtasks =
            shown.map(|(index, own)| (own.id, rounded(earned[index]), rounded(full[index]))).collect();
        Self { total: rounded(earned.iter().sum()), full: rounded(full.iter().sum()), subtasks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_is_shared_and_the_last_get_the_remainder() {
        assert_eq!(shares(100.0, &[None; 3]), [33.0, 33.0, 34.0]);
        assert_eq!(shares(100.0, &[None, Some(29.0), None]), [35.0, 29.0, 36.0]);
        assert_eq!(shares(10.0, &[Some(20.0), None]), [20.0, 0.0]);
    }

    #[test]
    fn a_failure_spreads_through_a_subtask_that_passes_its_own_tests() {
        let subtask = |test: usize, needs: &[usize]| Subtask {
            id: 0,
            rule: Rule::Min,
            score: 10.0,
            tests: vec![(test, 10.0)],
            needs: needs.to_vec(),
        };
        let scoring = Scoring { subtasks: vec![subtask(0, &[2]), subtask(1, &[]), subtask(2, &[1])] };
        assert_eq!(scoring.points(&[true, false, true].map(Some)), [0.0; 3]);
        assert_eq!(scoring.points(&[true, true, false].map(Some)), [0.0, 10.0, 0.0]);
    }
}
