//! The engine's side of the NBoard protocol and of GTP.
//!
//! One thread reads and parses, so that a command can cancel a search. Another carries the
//! commands out, strictly in order. The caller's thread waits for the end of the session, or for
//! the controller to stop listening.

#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gtp;
mod inbox;
mod learner;
mod nboard;
mod outlet;
mod thinker;

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

use crate::system::lines::Line;
use antumbra_core::engine::Stop;
use inbox::{Inbound, Inbox};
pub(crate) use learner::Learner;
use outlet::Outlet;
pub(crate) use thinker::Thinker;

/// The log target of every line received and sent.
pub(crate) const TRAFFIC: &str = "antumbra::traffic";

/// A language that controllers speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    NBoard,
    Gtp,
}

impl Protocol {
    /// Whether a line is blank or a comment, and so tells nothing about who wrote it.
    pub(crate) fn is_filler(line: &Line) -> bool {
        gtp::is_filler(line)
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
        thinker: Thinker,
        learner: Option<Learner>,
        input: impl Input,
    ) -> io::Result<()> {
        match self {
            Protocol::NBoard => {
                serve(|outlet| nboard::NBoard::new(thinker, learner, outlet), input)
            }
            Protocol::Gtp => serve(|outlet| gtp::Gtp::new(thinker, outlet), input),
        }
    }
}

/// The controller's lines.
pub(crate) trait Input: Iterator<Item = io::Result<Line>> + Send + 'static {}

impl<T: Iterator<Item = io::Result<Line>> + Send + 'static> Input for T {}

/// One protocol's state and handlers.
trait Session: Send + 'static {
    type Command: Inbound;

    /// Carries a command out and answers it. A search returns what it has once `stop` is raised.
    fn obey(&mut self, command: Self::Command, stop: &Stop) -> ControlFlow<()>;

    fn thinker(&mut self) -> &mut Thinker;
}

fn serve<S: Session>(open: impl FnOnce(Outlet) -> S, input: impl Input) -> io::Result<()> {
    let (end, ended) = mpsc::channel();
    let mut session = open(Outlet::stdout(end.clone())?);
    let mut inbox = Inbox::open(input)?;
    let worker = antumbra_core::search::thread().name("session".to_owned());
    worker.spawn(move || {
        let _end = EndOnDrop(end);
        while let Some(request) = inbox.next() {
            if session.obey(request.command, &request.stop).is_break() {
                break;
            }
            session.thinker().ponder(&request.followed);
        }
    })?;
    ended.recv().unwrap_or(Ok(()))
}

/// Reports the end of the session's thread, even by a panic, so that the process cannot hang.
struct EndOnDrop(mpsc::Sender<io::Result<()>>);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        let failure = thread::panicking().then(|| io::Error::other("the session failed"));
        let _ = self.0.send(failure.map_or(Ok(()), Err));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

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
            let _ = nboard::Command::read(&line);
            let answered = gtp::Call::read(&line).command.is_some();
            prop_assert_eq!(answered, !Protocol::is_filler(&line));
        }
    }
}
