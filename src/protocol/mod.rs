//! The engine's side of the NBoard protocol, of GTP, and of the JSON API.
//!
//! In the first two, one thread reads and parses, so that a command can cancel a search. Another carries the
//! commands out, strictly in order. The caller's thread waits for the end of the session, or for
//! the controller to stop listening.

pub(crate) mod api;
mod driver;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gtp;
mod learner;
mod nboard;
mod queue;
mod server;
mod writer;

use std::io;

use crate::system::lines::Line;
pub(crate) use driver::EngineDriver;
pub(crate) use learner::Learner;
pub(crate) use nboard::nboard_setup;
pub(crate) use queue::ControllerInput;
use server::serve;

/// A language that controllers speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    NBoard,
    Gtp,
}

impl Protocol {
    /// Whether a line is blank or a comment, and so tells nothing about who wrote it.
    pub(crate) fn is_blank_or_comment(line: &Line) -> bool {
        gtp::is_blank_or_comment(line)
    }

    /// The protocol of a controller that opens with this line.
    pub(crate) fn opening_with(line: &Line) -> Option<Protocol> {
        let nboard = nboard::opens_with(line).then_some(Protocol::NBoard);
        nboard.or_else(|| gtp::opens_with(line).then_some(Protocol::Gtp))
    }

    /// Answers `input` on standard output, until either ends or the controller quits.
    ///
    /// It may leave threads reading or searching, so the process should exit next.
    pub(crate) fn serve(
        self,
        driver: EngineDriver,
        learner: Option<Learner>,
        input: impl ControllerInput,
    ) -> io::Result<()> {
        match self {
            Protocol::NBoard => {
                serve(|writer| nboard::NBoardServer::new(driver, learner, writer), input)
            }
            Protocol::Gtp => serve(|writer| gtp::GtpServer::new(driver, writer), input),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::queue::ProtocolCommand;
    use super::*;

    #[test]
    fn the_first_line_tells_the_protocol() {
        let told = |text: &str| Protocol::opening_with(&Line::Whole(text.to_owned()));
        for text in ["nboard 2", "nboard", " ping 1", "set game x", "set depth 4", "set contempt"] {
            assert_eq!(told(text), Some(Protocol::NBoard), "{text}");
        }
        for text in ["name", "7 undo", "12", "play b", "quit", "\tgenmove b # x", "gogui-version"] {
            assert_eq!(told(text), Some(Protocol::Gtp), "{text}");
        }
        for text in ["undo", "f5", "go", "hint", "set level 4", "1. f5", "pingu", "Name", "\u{e9}"]
        {
            assert_eq!(told(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn gtp_answers_every_line_but_filler_and_no_line_panics_a_parser(
            text in "([0-9]{1,22} )?(play |move |set game |time_left b |hint |ping |#)?\
                     ([-+.,/0-9eE \t\r]|[a-h][1-8]|.){0,12}"
        ) {
            let line = Line::Whole(text);
            let _ = nboard::NBoardCommand::read(&line);
            let answered = gtp::GtpRequest::read(&line).command.is_some();
            prop_assert_eq!(answered, !Protocol::is_blank_or_comment(&line));
        }
    }
}
