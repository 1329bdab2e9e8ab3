//! The protocol of the NBoard GUI, versions 1 and 2.

mod command;
mod reply;
mod table;

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Learner, Outlet, Session, Thinker};
use antumbra_core::board::{Bitboard, Move, Position};
use antumbra_core::book::BookMove;
use antumbra_core::engine::{Analysis, Level, Query, Stop};
use antumbra_study::review::{self, ReviewOptions};
pub(super) use command::{Command, opens_with};
use table::Table;

/// `go` reports no iteration before this, which spares a referee of fast games most of its reading.
const QUIET_START: Duration = Duration::from_millis(100);

pub(super) struct NBoard {
    thinker: Thinker,
    learner: Option<Learner>,
    voice: Voice,
    table: Table,
    /// Set while the controller's game is not the one on our table.
    lapse: Option<Lapse>,
    depth: Option<Level>,
}

/// A refusal that left us behind the controller, with its status text.
enum Lapse {
    /// Only a new game mends it, since any move would belong to the refused one.
    Game(String),
    /// A legal move mends it too.
    Move(String),
}

impl Session for NBoard {
    type Command = Command;

    fn obey(&mut self, command: Command, stop: &Stop) -> ControlFlow<()> {
        // A controller may echo our move before the opponent has answered it.
        if !matches!(command, Command::Move(_)) {
            self.thinker.rest();
        }
        let has_complained = self.hear_from_learner();
        match command {
            Command::Hello { version } => self.greet(version, has_complained),
            Command::SetDepth(level) => self.depth = Some(level),
            Command::SetContempt(draw) => self.thinker.limits.contempt = draw,
            Command::SetGame(Ok(table)) => (self.table, self.lapse) = (*table, None),
            Command::SetGame(Err(cause)) => self.refuse(Lapse::Game(format!("Bad game: {cause}"))),
            Command::Move(timed) => self.play(timed),
            Command::Ping(number) => self.voice.outlet.send(&format!("pong {number}")),
            Command::Go | Command::Hint(_) | Command::Analyze if self.lapse.is_some() => {
                self.explain_lapse();
            }
            Command::Go => self.go(stop),
            Command::Hint(count) => self.hint(count, stop),
            Command::Analyze => self.analyze(stop),
            Command::Learn => self.learn(),
            Command::Clear => self.thinker.engine.forget(),
            Command::Refused(cause) => self.voice.status(&format!("Ignored: {cause}")),
        }
        ControlFlow::Continue(())
    }

    fn thinker(&mut self) -> &mut Thinker {
        &mut self.thinker
    }
}

impl NBoard {
    pub(super) fn new(thinker: Thinker, learner: Option<Learner>, outlet: Outlet) -> NBoard {
        let voice = Voice { outlet, is_version_1: false };
        NBoard { thinker, learner, voice, table: Table::default(), lapse: None, depth: None }
    }

    /// A level that the user named, which holds against `set depth`.
    fn named_level(&self) -> Option<Level> {
        self.thinker.limits.level.filter(|level| level.is_named())
    }

    /// The limits of a hint or an analysis.
    fn study(&self) -> Query {
        Query { level: self.depth.or(self.thinker.limits.level), ..self.thinker.limits }
    }

    fn greet(&mut self, version: i64, has_complained: bool) {
        self.voice.is_version_1 = version == 1;
        let level = self.named_level().map(|level| format!("-{level}")).unwrap_or_default();
        self.voice.outlet.send(&format!("set myname Antumbra{level}"));
        // The GUI shows "Loading" until the first status.
        if !has_complained {
            self.voice.status("Ready");
        }
    }

    fn play(&mut self, timed: Result<(Move, Option<Duration>), &str>) {
        if matches!(self.lapse, Some(Lapse::Game(_))) {
            return self.explain_lapse();
        }
        let played = timed.map_err(|cause| format!("Bad move: {cause}")).and_then(|(mv, time)| {
            self.table.play(mv, time).map_err(|cause| format!("Illegal move {mv:#}: {cause}"))
        });
        match played {
            Ok(()) => self.lapse = None,
            Err(text) => self.refuse(Lapse::Move(text)),
        }
        self.thinker.rest_unless_at(self.table.game().position());
    }

    fn refuse(&mut self, lapse: Lapse) {
        self.lapse = Some(lapse);
        self.explain_lapse();
    }

    fn explain_lapse(&self) {
        if let Some(Lapse::Game(text) | Lapse::Move(text)) = &self.lapse {
            self.voice.status(text);
        }
    }

    fn go(&mut self, stop: &Stop) {
        let start = Instant::now();
        let mut query = self.study();
        query.level = self.named_level().or(query.level);
        query.clock = self.table.clock().filter(|_| !self.voice.is_version_1);

        let mut held_back = None;
        self.voice.status("Thinking");
        let choice = self.thinker.choose(self.table.game().position(), &query, stop, |found| {
            held_back = (found.elapsed < QUIET_START).then(|| found.clone());
            if held_back.is_none() {
                self.voice.iteration(found);
            }
        });
        match held_back.filter(|found| found.best().is_some_and(|line| line.mv == choice.mv)) {
            Some(mut found) => {
                found.nodes = choice.nodes;
                self.voice.iteration(&found)
            }
            None => self.voice.nodestats(choice.nodes, choice.elapsed),
        }
        self.voice.outlet.send(&reply::chosen(&choice, start.elapsed()));
    }

    fn hint(&mut self, count: usize, stop: &Stop) {
        if let Some(outcome) = self.table.game().outcome() {
            return self.voice.status(&format!("Game over, {outcome}"));
        }
        let (position, query) =
            (self.table.game().position(), Query { best: count, ..self.study() });
        self.voice.status("Looking for hints");
        let query = self.hint_from_book(position, query);
        if query.best > 0 {
            let engine = &mut self.thinker.engine;
            engine.analyze(position, &query, stop, |found| self.voice.iteration(found));
        }
        self.voice.status("");
    }

    /// Sends the book's best moves, and returns the search for the rest, which may want no moves.
    fn hint_from_book(&self, position: Position, query: Query) -> Query {
        let (book, policy) = (self.thinker.engine.book(), self.thinker.engine.move_policy(&query));
        let price = |known: &BookMove| policy.score_with_contempt(position.side_to_move(), known);
        let mut moves = book.moves_or_warn(position);
        let leaf = moves.iter().find(|known| known.leaves_book).map(|leaf| leaf.verdict.eval());
        moves.sort_by_key(|known| Reverse(price(known)));
        moves.truncate(query.best);
        for known in &moves {
            let pv = book.line(position, known.mv);
            self.voice.outlet.send(&reply::book(known, &pv, price(known)));
        }
        moves.retain(|known| !query.outsearches(position, known));
        let exclude: Bitboard = moves.iter().filter_map(|known| known.mv.square()).collect();
        let others = position.legal_squares().len().max(1).saturating_sub(moves.len());
        // A move below the leaf, such as a learned blunder, may be worse than any outside the book.
        moves.retain(|known| leaf.is_none_or(|leaf| price(known) >= leaf));
        Query { best: others.min(query.best - moves.len()), exclude, ..query }
    }

    fn learn(&self) {
        match &self.learner {
            _ if self.lapse.is_some() => self.voice.status("Not learned: the game was refused"),
            Some(learner) => learner.learn(self.table.game(), self.study().level),
            None => self.voice.status("Not learned: there is no book to add to"),
        }
        self.voice.outlet.send("learned");
    }

    /// Returns whether a failure was put on the status line.
    fn hear_from_learner(&mut self) -> bool {
        let mut has_complained = false;
        while let Some(news) = self.learner.as_ref().and_then(Learner::news) {
            match news {
                Ok(book) => self.thinker.engine.set_book(book),
                Err(error) => {
                    self.voice.status(&format!("{error:#}"));
                    has_complained = true;
                }
            }
        }
        has_complained
    }

    fn analyze(&mut self, stop: &Stop) {
        let options = ReviewOptions::new(self.study());
        self.voice.status("Analyzing the game");
        review::analyze(&mut self.thinker.engine, self.table.game(), &options, stop, |reviewed| {
            self.voice.outlet.send(&reply::analysis(reviewed.ply, reviewed.for_black()));
        });
        self.voice.status("");
    }
}

/// The replies that are sent while the engine is busy.
struct Voice {
    outlet: Outlet,
    /// Version 1 has no clock and no `nodestats`.
    is_version_1: bool,
}

impl Voice {
    fn status(&self, text: &str) {
        self.outlet.send(&reply::status(text));
    }

    fn iteration(&self, found: &Analysis) {
        reply::search(found).for_each(|line| self.outlet.send(&line));
        self.nodestats(found.nodes, found.elapsed);
    }

    fn nodestats(&self, nodes: u64, elapsed: Duration) {
        if !self.is_version_1 {
            self.outlet.send(&reply::nodestats(nodes, elapsed));
        }
    }
}
