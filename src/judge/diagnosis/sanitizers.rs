//! The experiment for memory errors and undefined behaviour: a build with the sanitizers reports them.

use std::time::Duration;

use anyhow::Result;

use super::lab::Lab;
use crate::board::Board;
use crate::judge::run::Run;
use crate::judge::verdict::Verdict;
use crate::support::words;

/// The search for a warning ends after this multiple of the limit of one run.
const BUDGET_IN_RUNS: u32 = 2;
const ADDRESS_ERROR: &str = "ERROR: AddressSanitizer: ";
const UNDEFINED_BEHAVIOUR: &str = ": runtime error: ";

/// A slow program is not slow because of a memory error, so that gets a warning instead.
pub(super) fn on_failure(lab: &mut Lab, failure: &Run) -> Result<Option<String>> {
    if failure.verdict == Verdict::TimeLimit {
        return Ok(None);
    }
    let Some((explanation, run)) = report_on(lab, &failure.boards, &failure.input, 4 * lab.limit)? else {
        return Ok(None);
    };
    // An error that an ordinary board draws too, and that leaves the output the same in a build with quite another
    // memory layout, may well be harmless. It gets a warning if no other cause is found.
    if failure.ended_well() && run.verdict == failure.verdict {
        let probe = &lab.probes()?[..1];
        if report_on(lab, probe, &lab.problem.input(probe)?, lab.limit)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(explanation))
}

/// Looks for an input within the scope that draws a report. Returns the explanation and the input.
pub(super) fn on_quick_inputs(lab: &mut Lab) -> Result<Option<(String, Vec<u8>)>> {
    let start = lab.tester.spent;
    for boards in lab.scope.quick_inputs() {
        if lab.tester.spent - start > BUDGET_IN_RUNS * lab.limit {
            break;
        }
        let input = lab.problem.input(&boards)?;
        // The sanitizers make each call take more of the stack, so running out of it proves nothing here.
        if let Some((explanation, _)) =
            report_on(lab, &boards, &input, lab.limit)?.filter(|(text, _)| !text.contains(STACK))
        {
            return Ok(Some((explanation, input)));
        }
    }
    Ok(None)
}

/// What the sanitizers report on `input`, in plain words, and the run.
fn report_on(
    lab: &mut Lab,
    boards: &[Board],
    input: &[u8],
    limit: Duration,
) -> Result<Option<(String, Run)>> {
    let Some(sanitized) = lab.program.sanitized(lab.tester.host)? else { return Ok(None) };
    let Some(run) = lab.tester.test_input(sanitized, lab.problem, boards, input.to_vec(), limit)? else {
        return Ok(None);
    };
    let name = sanitized.submission.name();
    let path = &sanitized.submission.path;
    let Some((line, error)) = parse(&run.stderr(), &name) else { return Ok(None) };
    let source = words::utf8_or_gbk(&std::fs::read(path).unwrap_or_default()).into_owned();
    let code = source.lines().nth(line - 1).map(|code| code.trim().chars().take(80).collect::<String>());
    let code = code.map(|code| format!(", in `{code}`")).unwrap_or_default();
    Ok(Some((words::printable(&format!("at {name}:{line}{code}, {error}").replace('\t', " ")), run)))
}

const STACK: &str = "it runs out of stack";

/// The first line of `source` that a report names, and the error in plain words.
fn parse(report: &str, source: &str) -> Option<(usize, String)> {
    let start =
        [UNDEFINED_BEHAVIOUR, ADDRESS_ERROR].into_iter().filter_map(|mark| report.find(mark)).min()?;
    let report = &report[report[..start].rfind('\n').map_or(0, |end| end + 1)..];
    let heading = report.lines().next()?;
    let place = format!("{source}:");
    let line = report.split(&place).skip(1).find_map(|rest| {
        rest.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok().filter(|&line| line > 0)
    })?;
    let error = match heading.split_once(UNDEFINED_BEHAVIOUR) {
        Some((_, error)) if error.contains("out of bounds") => {
            format!("an array is too short or an index is wrong ({error}). Make the array longer, or correct the index")
        }
        Some((_, error)) if error.contains("null pointer") => {
            "it uses an element of an empty vector, or a null pointer. Give the vector its size first".to_owned()
        }
        Some((_, error)) if error.contains("without returning a value") => {
            "a function ends without returning its value, which breaks at -O2. Add a `return`, or make it `void`".to_owned()
        }
        Some((_, error)) => format!("it does something that C and C++ leave undefined ({error}). Correct that line"),
        None => match heading.split_once(ADDRESS_ERROR)?.1.split([' ', ':']).next()? {
            "stack-overflow" => format!("{STACK}. Check that the recursion ends, and make large local arrays global"),
            kind if kind.contains("buffer-") => format!(
                "it reads or writes outside an array ({kind}). Make the array longer, or correct the index; \
                 a string needs one more place than it has characters"
            ),
            kind => format!("it uses memory that it does not own ({kind}). Check the indices and pointers there"),
        },
    };
    Some((line, error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_report_with_a_line_of_the_source_counts() {
        let address = "a.c:99 printed by the program\n==1==ERROR: AddressSanitizer: stack-buffer-overflow on address\n\
                       #0 0x1 in scanf interceptors.inc:343\n#1 0x2 in main a.c:12\n#2 0x3 in other a.c:40\n";
        let (line, error) = parse(address, "a.c").unwrap();
        assert!(line == 12 && error.contains("outside an array (stack-buffer-overflow)"));
        let (line, error) =
            parse("a.c:7:5: runtime error: index 9 out of bounds for type 'int [9]'\n", "a.c").unwrap();
        assert!(line == 7 && error.contains("index 9 out of bounds"));
        assert_eq!(parse(address, "b.c"), None);
        assert_eq!(parse("==1==ERROR: AddressSanitizer failed to allocate\na.c:3\n", "a.c"), None);
    }
}
