//! The number of cases, and then each as a size and a grid, or each as a bare size. Many courses use it.

use crate::format::answer::Answer;
use crate::format::description::{Description, STAR_IS_FREE};
use crate::format::grammar::sized::SizedCases;
use crate::format::strict::{Halt, ReadCase, Strict, bare_size, size_and_grid};
use crate::format::write::{CaseLayout, Closing, Layout};

pub(super) static DESCRIPTION: Description = Description {
    name: "counted",
    squares: Some(STAR_IS_FREE),
    grammar: |detected| Box::new(SizedCases::counted(detected)),
    validate,
    layout: Layout {
        opens_with_count: true,
        case: CaseLayout::SIZE_AND_GRID,
        closing: Closing::OptionalZero { usual: false },
    },
    answer: Answer::Count,
};

fn validate(strict: &mut Strict) -> Result<(), Halt> {
    let line = strict.text.expect("the number of cases")?;
    let [cases] = strict.numbers(&line, ["", ""], "the number of cases")?;
    let mut read: ReadCase = size_and_grid;
    for case in 1..=cases {
        let line = strict.text.expect(&format!("case {case} of {cases}"))?;
        if case == 1 && !strict.text.grid_follows()? {
            read = bare_size;
        }
        strict.case(&line, read)?;
    }
    Ok(())
}
