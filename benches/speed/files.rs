//! One board in each of many files, against the same boards from one pipe.

use std::fs;

use anyhow::{Result, ensure};

use crate::others::{in_turn, row, seconds};
use crate::process::{NOTHING, levels, lines};
use crate::{NQUEENS, boards};

pub fn run() -> Result<()> {
    for (size, count) in [(14, 10_000), (17, 100)] {
        boards::write("all.in", std::iter::repeat_n(size, count), 0.1)?;
        let _ = fs::remove_dir_all("files");
        fs::create_dir("files")?;
        for (index, board) in lines("all.in")?.collect::<Vec<_>>().chunks(size + 1).enumerate() {
            fs::write(format!("files/{index:05}.in"), board.join("\n") + "\n")?;
        }
        for simd in levels().into_iter().map(nqueens::Simd::name) {
            let shell = |script: &str, output| {
                let script = script.replace("nqueens", &shlex::try_quote(NQUEENS)?) + " --simd " + simd;
                seconds("sh", &shlex::try_join(["-c", &script])?, NOTHING, output)
            };
            let piped = || shell("cat files/*.in | nqueens", "piped.out");
            let name = |command: &str| format!("`{command}` on {count} files of size {size}, {simd}");
            for command in ["nqueens files/*.in", "nqueens files"] {
                let ratio = in_turn(5, || shell(command, "ours.out"), piped)?;
                ensure!(lines("ours.out")?.eq(lines("piped.out")?), "the counts of `{command}` differ");
                row(&name(command), "the same through `cat`", ratio, 1.5);
            }
            if count == 100 {
                let command = "nqueens check files --write-missing";
                let ratio = in_turn(3, || shell(&format!("rm -f files/*.out; {command}"), NOTHING), piped)?;
                let written = (0..count).map(|index| fs::read_to_string(format!("files/{index:05}.out")));
                ensure!(
                    written.collect::<Result<String, _>>()? == fs::read_to_string("piped.out")?,
                    "the answers differ"
                );
                row(&name(command), "the same through `cat`", ratio, 2.0);
            }
        }
    }
    Ok(())
}
