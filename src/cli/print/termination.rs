//! How a program that got an RE ended.

use serde_json::{Value, json};
#[cfg(unix)]
use signal_hook::low_level::signal_name;

use crate::execute::Termination;
use crate::support::text::{Text, text};

pub fn describe(ending: Termination) -> Text {
    let exit_code = |code: i64| text!("exit code {code}", "返回值 {code}");
    let (number, name) = match ending {
        Termination::Code(code) => (exit_code(code.into()), None),
        Termination::Signal(signal) => {
            (text!("signal {signal}", "信号 {signal}"), signal_name(signal).map(Text::verbatim))
        }
        // In decimal, as Dev-C++ and other editors show it.
        Termination::Exception(code) => (exit_code(code.into()), Some(exception_name(code))),
    };
    number + name.map(|name| text!([name] " ({name})", "（{name}）")).unwrap_or_default()
}

pub fn json(ending: Termination) -> Value {
    match ending {
        Termination::Code(code) => json!({ "exit_code": code }),
        Termination::Signal(signal) => json!({ "signal": signal }),
        Termination::Exception(code) => json!({ "exit_code": code, "exception": exception_name(code).en }),
    }
}

#[cfg(windows)]
fn signal_name(_: i32) -> Option<&'static str> {
    None
}

fn exception_name(code: u32) -> Text {
    match code {
        0x8000_0003 => text!("breakpoint", "断点"),
        0xC000_0005 => text!("access violation", "非法访问内存"),
        0xC000_0017 | 0xC000_012D => text!("out of memory", "内存不足"),
        0xC000_001D => text!("illegal instruction", "非法指令"),
        0xC000_0094 => text!("integer division by zero", "整数除以 0"),
        0xC000_0095 => text!("integer overflow", "整数溢出"),
        0xC000_00FD => text!("stack overflow", "栈溢出"),
        0xC000_007B | 0xC000_0135 | 0xC000_0139 => {
            text!("a DLL that it needs is missing or does not fit", "缺少它需要的 DLL，或者版本不对")
        }
        0xC000_013A => text!("ended by Ctrl-C", "被 Ctrl-C 终止"),
        0xC000_0374 => text!("heap corruption", "堆被破坏"),
        0xC000_0409 => text!("abort, or stack buffer overrun", "abort，或栈上的数组越界"),
        _ => text!("crash", "崩溃"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_systems_codes_are_named() {
        let said = |code: u32| describe(Termination::of_windows(code as i32)).en;
        assert_eq!(said(0xC000_0005), "exit code 3221225477 (access violation)");
        assert_eq!(said(0xC000_00FD), "exit code 3221225725 (stack overflow)");
        assert_eq!([said(3), said(u32::MAX)], ["exit code 3", "exit code -1"]);
        assert_eq!(
            json(Termination::Exception(0xC000_0005)),
            json!({ "exit_code": 3_221_225_477_u32, "exception": "access violation" })
        );
    }
}
