//! `nqueens completions`

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::print::out::Out;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(nqueens completions bash)
  nqueens completions fish > ~/.config/fish/completions/nqueens.fish")]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Exit> {
    let mut out = Out::new();
    clap_complete::generate(args.shell, &mut command, "nqueens", &mut out.buffer);
    out.flush().map(|()| Exit::Success)
}
