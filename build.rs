//! Counting a small board takes less time than loading the program, so on Linux it is linked to load quickly.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |part: &str| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "linux" && target("ENV") == "gnu" && !target("FEATURE").contains("crt-static") {
        // At a fixed address, the tables of pointers need not be rewritten at each start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With its own unwinder, it needs no libgcc_s.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive");
    }
}
