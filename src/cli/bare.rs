//! `antumbra` with no command.

use std::io::{self, IsTerminal};

use super::options::EngineArgs;
use super::play;
use super::serve::{self, ServeArgs};
use crate::protocol::Protocol;

pub(super) fn run(args: ServeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let mut input = serve::stdin_lines().peekable();
    if !io::stdin().is_terminal() {
        while input.next_if(|line| line.as_ref().is_ok_and(Protocol::is_blank_or_comment)).is_some()
        {
        }
        if let Some(Ok(line)) = input.peek()
            && let Some(protocol) = Protocol::opening_with(line)
        {
            return serve::run(protocol, args, engine, input);
        }
    }
    play::run(&play::PlayArgs::default(), engine, Box::new(input))
}
