//! The protocol of the NBoard GUI, versions 1 and 2.

mod command;
mod hint_table;
mod reply;
mod setup;
mod state;

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::driver::EngineDriver;
use super::learner::Learner;
use super::server::CommandHandler;
use super::writer::ReplyWriter;
use antumbra_core::board::{Bitboard, Move, Position};
use antumbra_core::book::BookMove;
use antumbra_core::engine::{Analysis, Level, Query, Stop};
use antumbra_study::review::{self, ReviewOptions};
pub(super) use command::{NBoardCommand, opens_with};
use hint_table::HintTable;
pub(crate) use setup::nboard_setup;
use state::NBoardState;

/// `go` reports no iteration before this, which spares a referee of fast games most of its reading.
const QUIET_START: Duration = Duration::from_millis(100);

pub(super) struct NBoardServer {
    driver: EngineDriver,
    learner: Option<Learner>,
    info: InfoWriter,
    state: NBoardState,
    /// Set while the controller's game is not the one that we hold.
    desync: Option<Desync>,
    depth: Option<Level>,
    /// The learner's latest failure, until it has been shown after a request.
    complaint: Option<String>,
}

/// A refusal that left us behind the controller, with its status text.
enum Desync {
    /// Only a new game mends it, since any move would belong to the refused one.
    Game(String),
    /// A legal move mends it too.
    Move(String),
}

impl CommandHandler for NBoardServer {
    type Command = NBoardCommand;

    fn handle(&mut self, command: NBoardCommand, stop: &Stop) -> ControlFlow<()> {
        // A controller may echo our move before the opponent has answered it.
        if !matches!(command, NBoardCommand::Move(_)) {
            self.driver.cancel_ponder();
        }
        let has_failed = self.poll_learner();
        let is_request = command.is_request();
        match command {
            NBoardCommand::Hello { version } => self.greet(version),
            NBoardCommand::SetDepth(level) => self.depth = Some(level),
            NBoardCommand::SetContempt(draw) => self.driver.limits.contempt = draw,
            NBoardCommand::SetGame(Ok(state)) => (self.state, self.desync) = (*state, None),
            NBoardCommand::SetGame(Err(cause)) => {
                self.refuse(Desync::Game(format!("Bad game: {cause}")))
            }
            NBoardCommand::Move(timed) => self.play(timed),
            NBoardCommand::Ping(number) => self.info.writer.send(&format!("pong {number}")),
            NBoardCommand::Go | NBoardCommand::Hint(_) | NBoardCommand::Analyze
                if self.desync.is_some() =>
            {
                self.report_desync();
            }
            NBoardCommand::Go => self.go(stop),
            NBoardCommand::Hint(count) => self.hint(count, stop),
            NBoardCommand::Analyze => self.analyze(stop),
            NBoardCommand::Learn => self.learn(),
            NBoardCommand::Clear => self.driver.engine.forget(),
            NBoardCommand::Refused(cause) => self.info.status(&format!("Ignored: {cause}")),
        }
        // A request's replies clear the status line, so a complaint has to follow them.
        if let Some(complaint) = self.complaint.as_ref().filter(|_| has_failed || is_request) {
            self.info.status(complaint);
        }
        self.complaint.take_if(|_| is_request);
        ControlFlow::Continue(())
    }

    fn driver(&mut self) -> &mut EngineDriver {
        &mut self.driver
    }
}

impl NBoardServer {
    pub(super) fn new(
        driver: EngineDriver,
        learner: Option<Learner>,
        writer: ReplyWriter,
    ) -> NBoardServer {
        let info = InfoWriter { writer, is_version_1: false };
        NBoardServer {
            driver,
            learner,
            info,
            state: NBoardState::default(),
            desync: None,
            depth: None,
            complaint: None,
        }
    }

    /// A level that the user named, which holds against `set depth`.
    fn named_level(&self) -> Option<Level> {
        self.driver.limits.level.filter(|level| level.is_named())
    }

    /// The limits of a hint or an analysis.
    fn analysis_query(&self) -> Query {
        Query { level: self.depth.or(self.driver.limits.level), ..self.driver.limits }
    }

    fn greet(&mut self, version: i64) {
        self.info.is_version_1 = version == 1;
        let level = self.named_level().map(|level| format!("-{level}")).unwrap_or_default();
        self.info.writer.send(&format!("set myname Antumbra{level}"));
        // The GUI shows "Loading" until the first status.
        self.info.status("Ready");
    }

    fn play(&mut self, timed: Result<(Move, Option<Duration>), &str>) {
        if matches!(self.desync, Some(Desync::Game(_))) {
            return self.report_desync();
        }
        let played = timed.map_err(|cause| format!("Bad move: {cause}")).and_then(|(mv, time)| {
            self.state.play(mv, time).map_err(|cause| format!("Illegal move {mv:#}: {cause}"))
        });
        match played {
            Ok(()) => self.desync = None,
            Err(text) => self.refuse(Desync::Move(text)),
        }
        self.driver.cancel_ponder_unless_at(self.state.game().position());
    }

    fn refuse(&mut self, desync: Desync) {
        self.desync = Some(desync);
        self.report_desync();
    }

    fn report_desync(&self) {
        if let Some(Desync::Game(text) | Desync::Move(text)) = &self.desync {
            self.info.status(text);
        }
    }

    fn go(&mut self, stop: &Stop) {
        let start = Instant::now();
        let mut query = self.analysis_query();
        query.level = self.named_level().or(query.level);
        query.clock = self.state.clock().filter(|_| !self.info.is_version_1);

        let mut held_back = None;
        self.info.status("Thinking");
        let choice = self.driver.choose(self.state.game().position(), &query, stop, |found| {
            held_back = (found.elapsed < QUIET_START).then(|| found.clone());
            if held_back.is_none() {
                self.info.iteration(found);
            }
        });
        match held_back.filter(|found| found.best().is_some_and(|line| line.mv == choice.mv)) {
            Some(mut found) => {
                found.nodes = choice.nodes;
                self.info.iteration(&found)
            }
            None => self.info.nodestats(choice.nodes, choice.elapsed),
        }
        self.info.writer.send(&reply::chosen(&choice, start.elapsed()));
    }

    fn hint(&mut self, count: usize, stop: &Stop) {
        if let Some(outcome) = self.state.game().outcome() {
            return self.info.status(&format!("Game over, {outcome}"));
        }
        let (position, query) =
            (self.state.game().position(), Query { best: count, ..self.analysis_query() });
        self.info.status("Looking for hints");
        let query = self.hint_from_book(position, query);
        if query.best > 0 {
            let mut table = HintTable::default();
            let last = self.driver.engine.analyze(position, &query, stop, |found| {
                self.info.iteration(found);
                table.add(found);
            });
            if table.is_misleading(&last) && !stop.is_raised() {
                reply::search_alone(&last).for_each(|line| self.info.writer.send(&line));
            }
        }
        self.info.status("");
    }

    /// Sends the book's best moves, and returns the search for the rest, which may want no moves.
    fn hint_from_book(&self, position: Position, query: Query) -> Query {
        let (book, policy) = (self.driver.engine.book(), self.driver.engine.move_policy(&query));
        let price = |known: &BookMove| policy.score_with_contempt(position.side_to_move(), known);
        let mut moves = book.moves_or_warn(position);
        let leaf = moves.iter().find(|known| known.leaves_book).map(|leaf| leaf.verdict.eval());
        moves.sort_by_key(|known| Reverse(price(known)));
        moves.truncate(query.best);
        for known in &moves {
            let pv = book.line(position, known.mv);
            self.info.writer.send(&reply::book(known, &pv, price(known)));
        }
        moves.retain(|known| !query.outsearches(position, known));
        let exclude: Bitboard = moves.iter().filter_map(|known| known.mv.square()).collect();
        let others = position.legal_squares().len().max(1).saturating_sub(moves.len());
        // A move below the leaf, such as a learned blunder, may be worse than any outside the book.
        moves.retain(|known| leaf.is_none_or(|leaf| price(known) >= leaf));
        Query { best: others.min(query.best - moves.len()), exclude, ..query }
    }

    fn learn(&self) {
        let refusal = match &self.learner {
            _ if self.desync.is_some() => "Not learned: the game was refused",
            None => "Not learned: there is no book to add to",
            Some(learner) => {
                self.info.writer.send("learned");
                return learner.learn(self.state.game(), self.analysis_query().level);
            }
        };
        // A script reads up to the reply, and the GUI clears its status line on it.
        self.info.status(refusal);
        self.info.writer.send("learned");
        self.info.status(refusal);
    }

    /// Takes up what has been learned. Returns whether there is a new complaint.
    fn poll_learner(&mut self) -> bool {
        let mut has_failed = false;
        while let Some(news) = self.learner.as_ref().and_then(Learner::try_result) {
            match news {
                Ok(book) => self.driver.engine.set_book(book),
                Err(error) => {
                    self.complaint = Some(format!("{error:#}"));
                    has_failed = true;
                }
            }
        }
        has_failed
    }

    fn analyze(&mut self, stop: &Stop) {
        let options = ReviewOptions::new(self.analysis_query());
        self.info.status("Analyzing the game");
        review::analyze(&mut self.driver.engine, self.state.game(), &options, stop, |reviewed| {
            self.info.writer.send(&reply::analysis(reviewed.ply, reviewed.for_black()));
        });
        self.info.status("");
    }
}

/// The replies that are sent while the engine is busy.
struct InfoWriter {
    writer: ReplyWriter,
    /// Version 1 has no clock and no `nodestats`.
    is_version_1: bool,
}

impl InfoWriter {
    fn status(&self, text: &str) {
        self.writer.send(&reply::status(text));
    }

    fn iteration(&self, found: &Analysis) {
        reply::search(found).for_each(|line| self.writer.send(&line));
        self.nodestats(found.nodes, found.elapsed);
    }

    fn nodestats(&self, nodes: u64, elapsed: Duration) {
        if !self.is_version_1 {
            self.writer.send(&reply::nodestats(nodes, elapsed));
        }
    }
}
