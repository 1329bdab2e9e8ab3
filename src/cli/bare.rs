//! `antumbra` with no command.

use std::io::{self, IsTerminal};

use super::options::EngineArgs;
use super::serve::{self, ServeArgs};
use super::{api, play};
use crate::protocol::{self, Protocol};

pub(super) fn run(args: ServeArgs, engine: &EngineArgs) -> anyhow::Result<()> {
    let mut input = serve::stdin_lines().peekable();
    if !io::stdin().is_terminal() {
        while input.next_if(|line| line.as_ref().is_ok_and(Protocol::is_blank_or_comment)).is_some()
        {
        }
        if let Some(Ok(line)) = input.peek() {
            if protocol::api::opens_with(line) {
                return api::serve(engine, input);
            } else if let Some(protocol) = Protocol::opening_with(line) {
                return serve::run(protocol, args, engine, input);
            }
        }
    }
    play::run(&play::PlayArgs::default(), engine, Box::new(input))
}
