//! Points for tests, in subtasks.

pub struct Scoring {
    pub subtasks: Vec<Subtask>,
    /// If not, all tests are in one subtask that is not worth showing.
    pub has_subtasks: bool,
}

pub struct Subtask {
    pub id: u32,
    pub rule: Rule,
    /// The index and the points of each of its tests.
    pub tests: Vec<(usize, f64)>,
    /// The indices of the subtasks that must pass for it to count.
    pub needs: Vec<usize>,
}

/// How the points of a subtask come from those that its tests earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Min,
    Sum,
    Max,
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        [("min", Self::Min), ("sum", Self::Sum), ("max", Self::Max)]
            .into_iter()
            .find(|rule| rule.0 == name)
            .map(|rule| rule.1)
    }
}

impl Subtask {
    fn points(&self, passed: &dyn Fn(usize) -> bool) -> f64 {
        let earned = self.tests.iter().map(|&(test, points)| if passed(test) { points } else { 0.0 });
        let combine = match self.rule {
            Rule::Min => f64::min,
            Rule::Sum => |sum, points| sum + points,
            Rule::Max => f64::max,
        };
        earned.reduce(combine).unwrap_or(0.0)
    }

    fn passes(&self, passed: &dyn Fn(usize) -> bool) -> bool {
        let mut tests = self.tests.iter().map(|test| test.0);
        if self.rule == Rule::Max { tests.any(passed) } else { tests.all(passed) }
    }
}

impl Scoring {
    /// The points of each subtask, for a program that has `passed` the tests at some indices.
    pub fn points(&self, passed: &dyn Fn(usize) -> bool) -> Vec<f64> {
        let mut passes: Vec<bool> = self.subtasks.iter().map(|subtask| subtask.passes(passed)).collect();
        let is_open = |subtask: &Subtask, passes: &[bool]| subtask.needs.iter().all(|&need| passes[need]);
        // A failure spreads along the dependencies.
        while let Some(index) =
            (0..passes.len()).find(|&index| passes[index] && !is_open(&self.subtasks[index], &passes))
        {
            passes[index] = false;
        }
        self.subtasks
            .iter()
            .map(|subtask| if is_open(subtask, &passes) { subtask.points(passed) } else { 0.0 })
            .collect()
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
    /// Without a `scoring` it is out of 100, with each of the `graded` tests worth the same. That is rounded down, so
    /// 100 means all.
    pub fn new(scoring: Option<&Scoring>, passed: &[bool], graded: usize) -> Self {
        let Some(scoring) = scoring else {
            let total = 100 * passed.iter().filter(|&&passed| passed).count() / graded.max(1);
            return Self { total: total as f64, full: 100.0, subtasks: Vec::new() };
        };
        let rounded = |points: f64| (points * 100.0).round() / 100.0;
        let [earned, full] = [scoring.points(&|test| passed[test]), scoring.points(&|_| true)];
        let shown = scoring.subtasks.iter().enumerate().filter(|_| scoring.has_subtasks);
        Self {
            total: rounded(earned.iter().sum()),
            full: rounded(full.iter().sum()),
            subtasks: shown
                .map(|(index, subtask)| (subtask.id, rounded(earned[index]), rounded(full[index])))
                .collect(),
        }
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
            tests: vec![(test, 10.0)],
            needs: needs.to_vec(),
        };
        let scoring = Scoring {
            subtasks: vec![subtask(0, &[2]), subtask(1, &[]), subtask(2, &[1])],
            has_subtasks: true,
        };
        assert_eq!(scoring.points(&|test| test != 1), [0.0; 3]);
        assert_eq!(scoring.points(&|test| test != 2), [0.0, 10.0, 0.0]);
    }
}
