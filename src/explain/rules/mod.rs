//! Names a cause when a changed rule predicts every answer of the program, and several of them are wrong ones.

mod counter;
mod table;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::counter::Grid;
use self::table::{Bug, KnownCause, Model, causes};
use super::answers::{MIN_INFORMATIVE_SIZE, Observation, number_of_arrangement};
use super::lab::{Lab, random_boards};
use super::{Finding, Occasion};
use crate::board::Board;
use crate::board::symmetry::Transform;
use crate::cases::with_blocked;
use crate::format::Given;
use crate::problem::Expect;
use crate::verdict::{Run, Verdict};

/// Our small counter is too slow for a larger board, and for many placements on one above size 9.
const LARGEST_SEARCHED: usize = 13;
const MOST_ON_LARGE_BOARDS: i128 = 1000;
/// The number of boards that are picked to tell the fitting rules apart, and to put the last one to the test.
const DECIDING_BOARDS: usize = 8;
const ENOUGH_FOR_A_CLASS: usize = 20;
/// A single count above 0 proves something only among this many wrong answers.
const MIN_WRONG_ZEROS: usize = 5;
/// No bug gives a count this large by chance.
const DISTINCTIVE_COUNT: i128 = 40;

/// One bug of one cause, in a program that goes over the board in one way.
#[derive(Clone, Copy)]
struct Hypothesis<'a> {
    cause: &'a KnownCause,
    bug: &'a Bug,
    turn: Transform,
    /// Whether the program prints only the first board that it finds.
    stops_at_first: bool,
}

pub(super) fn fit(lab: &mut Lab, failure: &Run) -> Result<Option<Finding>> {
    if !matches!(failure.verdict, Verdict::WrongAnswer(_) | Verdict::OutputLimit) {
        return Ok(None);
    }
    let mut answers = lab.answers(failure)?.to_vec();
    if !answers.iter().any(Observation::is_wrong) {
        return Ok(None);
    }
    let causes = causes(lab.problem);
    let mut hypotheses = hypotheses(&causes, lab.problem.textbook == Some(Expect::One));
    hypotheses.retain(|hypothesis| answers.iter().all(|answer| hypothesis.allows(answer)));
    let shows_placements = lab.problem.format.answers_with_placements();
    let mut finding = conclusion(&hypotheses, &answers, shows_placements);
    // A class has too many programs to try further what so many answers have confirmed.
    let is_settled =
        lab.occasion == Occasion::Class && finding.is_some() && answers.len() >= ENOUGH_FOR_A_CLASS;
    if !hypotheses.is_empty() && !is_settled {
        run_distinguishing_boards(lab, failure, &mut hypotheses, &mut answers)?;
        finding = conclusion(&hypotheses, &answers, shows_placements);
    }
    Ok(finding)
}

/// Adds the answers on the boards that tell most about the `hypotheses`, and drops the hypotheses that they refute.
fn run_distinguishing_boards(
    lab: &mut Lab,
    failure: &Run,
    hypotheses: &mut Vec<Hypothesis>,
    answers: &mut Vec<Observation>,
) -> Result<()> {
    let mut pool = untried_boards(lab, answers)?;
    let mut gains = Vec::new();
    for _ in 0..DECIDING_BOARDS {
        lab.tester.host.tick()?;
        if gains.is_empty() {
            gains = pool.iter().map(|(board, right)| information(hypotheses, board, *right)).collect();
        }
        let best = (0..pool.len()).max_by_key(|&index| gains[index]);
        let Some(best) = best.filter(|_| !hypotheses.is_empty()) else { break };
        gains.swap_remove(best);
        let Some(answer) = lab.answer(&pool.swap_remove(best).0, lab.limit_like(failure))? else { break };
        let before = hypotheses.len();
        hypotheses.retain(|hypothesis| hypothesis.allows(&answer));
        if hypotheses.len() < before {
            gains.clear();
        }
        answers.push(answer);
    }
    Ok(())
}

fn hypotheses(causes: &[KnownCause], stops_at_first: bool) -> Vec<Hypothesis<'_>> {
    let bugs = causes.iter().flat_map(|cause| cause.bugs.iter().map(move |bug| (cause, bug)));
    bugs.flat_map(|(cause, bug)| {
        bug.turns.iter().map(move |&turn| Hypothesis { cause, bug, turn, stops_at_first })
    })
    .collect()
}

/// Boards that have not been tried, with their counts. If only a large board went wrong, they are like that one.
fn untried_boards(lab: &mut Lab, answers: &[Observation]) -> Result<Vec<(Board, i128)>> {
    let wrong = answers.iter().find(|answer| answer.is_wrong()).expect("some answer is wrong");
    let size = wrong.board.size();
    let mut boards: Vec<Board> = match lab.problem.writer.holds_blocked_squares() {
        _ if wrong.right > i16::MAX.into() || lab.problem.textbook.is_some() => Vec::new(),
        true if size > 8 => (0..3).map(|column| with_blocked(size, [(0, column)])).collect(),
        true => [0.02, 0.1, 0.3, 0.5, 0.6, 0.7, 0.9]
            .into_iter()
            .flat_map(|density| random_boards(lab.problem, [5, 6], density).take(12))
            .collect(),
        false if size > 8 => vec![with_blocked(size + 1, [])],
        // A program that finds too few placements is quick on larger boards too, where its counts say more.
        false
            if lab.problem.writer.given() == Given::Nothing
                && answers.iter().all(|answer| answer.got <= Some(answer.right)) =>
        {
            (10..=LARGEST_SEARCHED.min(lab.problem.largest)).map(|size| with_blocked(size, [])).collect()
        }
        false => Vec::new(),
    };
    boards.retain(|board| answers.iter().all(|answer| answer.board != *board));
    boards.into_iter().map(|board| lab.count(&board).map(|count| (board, count as i128))).collect()
}

/// What there is to learn from `board`. Telling two causes apart goes first. Then comes an answer that is not 0, and then
/// one that is wrong, since those prove most.
fn information(hypotheses: &[Hypothesis], board: &Board, right: i128) -> (usize, bool, bool) {
    let predict = |own: &Hypothesis| own.predict(board, right, MOST_ON_LARGE_BOARDS);
    let predicted: Vec<(&str, i128)> =
        hypotheses.iter().filter_map(|own| Some((&*own.cause.fault.en, predict(own)?))).collect();
    let disagree =
        |one: &(&str, i128)| predicted.iter().filter(|other| other.0 != one.0 && other.1 != one.1).count();
    let mut above_zero = predicted.iter().filter(|(_, count)| *count != 0).peekable();
    (predicted.iter().map(disagree).sum(), above_zero.peek().is_some(), above_zero.any(|own| own.1 != right))
}

/// The one cause that the answers leave, if they bear it out.
fn conclusion(hypotheses: &[Hypothesis], answers: &[Observation], shows_placements: bool) -> Option<Finding> {
    // A hypothesis that predicts no wrong answer explains nothing, and so is no rival.
    let predicted =
        |own: &Hypothesis| answers.iter().filter(|answer| own.matches(answer) == Some(true)).collect();
    let mut fitting: Vec<(&Hypothesis, Vec<&Observation>)> =
        hypotheses.iter().map(|hypothesis| (hypothesis, predicted(hypothesis))).collect();
    let is_informative = |answer: &&&Observation| answer.board.size() >= MIN_INFORMATIVE_SIZE;
    fitting.retain(|(_, predicted)| predicted.iter().filter(is_informative).any(|answer| answer.is_wrong()));
    let covered: Vec<&str> = fitting.iter().filter_map(|(hypothesis, _)| hypothesis.bug.covers).collect();
    fitting.retain(|(hypothesis, _)| !covered.contains(&hypothesis.cause.key));
    let is_confirmed = |(hypothesis, predicted): &(&Hypothesis, Vec<&Observation>)| {
        let wrong = predicted.iter().filter(|answer| answer.is_wrong()).count();
        // Many bugs make a program print 0 on every board, or some other constant.
        let above_zero =
            predicted.iter().filter(is_informative).filter(|answer| answer.got != Some(0)).count();
        let varies =
            predicted.iter().any(|own| own.got != predicted[0].got || own.got >= Some(DISTINCTIVE_COUNT));
        // A whole board is no coincidence either, nor is a large count from a program that has its size built in.
        let is_distinctive =
            hypothesis.stops_at_first || matches!(answers, [only] if only.got >= Some(DISTINCTIVE_COUNT));
        let is_repeated = wrong >= hypothesis.bug.min_wrong
            && (above_zero >= 2 || (above_zero == 1 && wrong >= MIN_WRONG_ZEROS));
        (is_repeated || is_distinctive) && (varies || shows_placements)
    };
    let Hypothesis { cause, bug, .. } = fitting.iter().find(|fit| is_confirmed(fit))?.0;
    if fitting.iter().any(|(other, _)| !std::ptr::eq(other.cause, *cause)) {
        return None;
    }
    let is_agreed = fitting.iter().all(|(other, _)| other.bug.description == bug.description);
    let description = bug.description.as_ref().filter(|_| is_agreed);
    Some(Finding::new(cause.key, description.unwrap_or(&cause.fault).clone().then(cause.advice.clone())))
}

impl Hypothesis<'_> {
    /// What the program would print, if the hypothesis says anything about this `board`. Above `enough` it is not exact.
    fn predict(&self, board: &Board, right: i128, enough: i128) -> Option<i128> {
        let size = board.size();
        match self.bug.model {
            Model::Total(_) if self.stops_at_first => None,
            Model::Search(rules) if self.stops_at_first && size <= LARGEST_SEARCHED => {
                let (_, columns) = rules.search(&Grid::new(board, self.turn), 0)?;
                let queens = columns.into_iter().map(|column| column as usize).enumerate();
                let on_board = queens.filter(|&(row, column)| row.max(column) < size);
                Some(number_of_arrangement(on_board.map(|queen| self.turn.inverse().apply(queen, size))))
            }
            Model::Total(answer) => Some(answer(size, right)),
            Model::Search(_)
                if size > LARGEST_SEARCHED
                    || (size > 9 && enough > MOST_ON_LARGE_BOARDS)
                    || (self.bug.is_for_even_sizes && size % 2 == 1) =>
            {
                None
            }
            Model::Search(rules) => Some(rules.search(&Grid::new(board, self.turn), enough)?.0),
        }
    }

    fn matches(&self, answer: &Observation) -> Option<bool> {
        let Some(got) = answer.got else { return Some(false) };
        self.predict(&answer.board, answer.right, got).map(|predicted| predicted == got)
    }

    /// Programs often have shortcuts for the smallest sizes, so those refute nothing.
    fn allows(&self, answer: &Observation) -> bool {
        answer.board.size() < MIN_INFORMATIVE_SIZE || self.matches(answer) != Some(false)
    }
}
