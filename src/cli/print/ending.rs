//! How a program that got an RE ended.

use nqueens::internal::verdict::Ending;
use serde_json::{Value, json};
#[cfg(unix)]
use signal_hook::low_level::signal_name;

pub fn text(ending: Ending) -> String {
    let (number, name) = match ending {
        Ending::Code(code) => (format!("exit code {code}"), None),
        Ending::Signal(signal) => (format!("signal {signal}"), signal_name(signal)),
        // In decimal, as Dev-C++ and other editors show it.
        Ending::Exception(code) => (format!("exit code {code}"), Some(exception_name(code))),
    };
    name.map_or(number.clone(), |name| format!("{number} ({name})"))
}

pub fn json(ending: Ending) -> Value {
    match ending {
        Ending::Code(code) => json!({ "exit_code": code }),
        Ending::Signal(signal) => json!({ "signal": signal }),
        Ending::Exception(code) => json!({ "exit_code": code, "exception": exception_name(code) }),
    }
}

#[cfg(windows)]
fn signal_name(_: i32) -> Option<&'static str> {
    None
}

fn exception_name(code: u32) -> &'static str {
    match code {
        0x8000_0003 => "breakpoint",
        0xC000_0005 => "access violation",
        0xC000_0017 | 0xC000_012D => "out of memory",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "integer division by zero",
        0xC000_0095 => "integer overflow",
        0xC000_00FD => "stack overflow",
        0xC000_007B | 0xC000_0135 | 0xC000_0139 => "a DLL that it needs is missing or does not fit",
        0xC000_013A => "ended by Ctrl-C",
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "abort, or stack buffer overrun",
        _ => "crash",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_systems_codes_are_named() {
        let said = |code: u32| text(Ending::of_windows(code as i32));
        assert_eq!(said(0xC000_0005), "exit code 3221225477 (access violation)");
        assert_eq!(said(0xC000_00FD), "exit code 3221225725 (stack overflow)");
        assert_eq!([said(3), said(u32::MAX)], ["exit code 3", "exit code -1"]);
        assert_eq!(
            json(Ending::Exception(0xC000_0005)),
            json!({ "exit_code": 3_221_225_477_u32, "exception": "access violation" })
        );
    }
}
