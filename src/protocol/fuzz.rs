//! Whole sessions from any bytes, with every search stopped before it starts.

use std::num::NonZeroUsize;

use super::driver::EngineDriver;
use super::queue::ProtocolCommand;
use super::server::CommandHandler;
use super::writer::ReplyWriter;
use super::{gtp, nboard};
use crate::system::lines::Lines;
use antumbra_core::book::Book;
use antumbra_core::engine::{Options, Query, Stop};

/// Every response must be framed so that a controller finds its end.
pub(crate) fn gtp(bytes: &[u8]) -> bool {
    let writer = ReplyWriter::to(|text| {
        let is_framed = text.starts_with(['=', '?']) && text.ends_with('\n');
        assert!(is_framed && !text.contains("\n\n"), "{text:?}");
    });
    // The fuzzer must not choose which files are read.
    serve(gtp::GtpServer::new(driver(), writer), bytes, |call| !call.reads_a_file())
}

/// Every reply must be one line that the GUI can read.
pub(crate) fn nboard(bytes: &[u8]) -> bool {
    let writer =
        ReplyWriter::to(|text| assert!(text.chars().all(|c| matches!(c, ' '..='~')), "{text:?}"));
    serve(nboard::NBoardServer::new(driver(), None, writer), bytes, |_| true)
}

fn driver() -> EngineDriver {
    let (threads, book) = (NonZeroUsize::MIN, Book::built_in());
    let options = Options { threads, book, hash_mb: 1, seed: Some(1), ..Options::default() };
    EngineDriver::new(options, Query::default(), false).expect("memory for a small table")
}

fn serve<S: CommandHandler>(
    mut session: S,
    bytes: &[u8],
    is_wanted: fn(&S::Command) -> bool,
) -> bool {
    let stop = Stop::new();
    stop.raise();
    let commands = Lines::new(bytes).flatten().filter_map(|line| S::Command::read(&line).command);
    commands.filter(is_wanted).map(|command| session.handle(command, &stop)).count() > 0
}

/// A search is stopped before it begins, and must still answer.
pub(crate) fn api(bytes: &[u8]) -> bool {
    use antumbra_core::book::Book;
    use antumbra_core::engine::{Engine, Options, Query, Stop};
    use antumbra_study::api::{ApiAnswer, ApiTask, Body};

    let (id, task) =
        ApiTask::read(&String::from_utf8_lossy(bytes), &Query::default(), &Book::default());
    let result = task.map(|task| match task {
        ApiTask::Search(search) => {
            let (options, stop) = (Options { hash_mb: 1, ..Options::default() }, Stop::new());
            stop.raise();
            search.run(&mut Engine::new(&options.for_one_thread()).expect("1 MB"), &stop, drop)
        }
        ApiTask::Done(body) => body,
        ApiTask::Cancel(_) => Body::Empty {},
    });
    let is_accepted = result.is_ok();
    assert!(!ApiAnswer::last(id, result).to_line().contains('\n'));
    is_accepted
}
