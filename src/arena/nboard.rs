//! Driving an engine over NBoard, as the NBoard interface itself does.

use std::time::Duration;

use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{space0, space1, u64 as number};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::config::ExternalConfig;
use super::diagnostics::Diagnostics;
use super::encode;
use super::player::{Player, PlayerError, read_move};
use super::process::Process;
use super::rules::{Limit, Rules, TimeBudget};
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::Level;
use antumbra_core::game::{Game, Turn};

/// The depth for an engine that was given none, and will not move without one, as NTest will not.
const FALLBACK_DEPTH: u8 = 12;

pub(super) struct NBoardPlayer {
    process: Process,
    rules: Rules,
    sends_passes: bool,
    depth: Option<u8>,
    pings: u64,
    /// How many turns of this game the engine knows.
    turns_sent: usize,
    /// The moves that go out with the next `go`.
    pending: String,
    /// An omitted pass that ends those moves. An engine that has not made it will offer to.
    omitted: Option<String>,
    clocks: encode::NBoardClocks,
}

impl NBoardPlayer {
    pub(super) fn new(process: Process, external: &ExternalConfig, rules: Rules) -> NBoardPlayer {
        NBoardPlayer {
            process,
            rules,
            sends_passes: external.sends_passes,
            depth: external.nboard_depth(),
            pings: 0,
            turns_sent: 0,
            pending: String::new(),
            omitted: None,
            clocks: encode::NBoardClocks::new(Limit::Level, &Game::default()),
        }
    }

    /// Sends lines around a ping, and drops whatever the engine says before its pong.
    fn ping(&mut self, before: &str, after: &str, timeout: Duration) -> Result<(), PlayerError> {
        self.pings += 1;
        self.process.expect_within(timeout);
        self.process.send(&format!("{before}ping {}\n{after}", self.pings))?;
        while !matches!(pong(&self.process.receive()?), Ok((_, n)) if n == self.pings) {}
        Ok(())
    }

    fn set_depth(&self) -> String {
        self.depth.map(|depth| format!("set depth {depth}\n")).unwrap_or_default()
    }
}

impl Player for NBoardPlayer {
    fn handshake(&mut self, _: Option<Level>, _: &[Position]) -> Result<(), PlayerError> {
        self.ping(&format!("nboard 2\n{}", self.set_depth()), "", self.rules.start_up())
    }

    fn begin(&mut self, opening: &Game, _seed: u64) -> Result<(), PlayerError> {
        self.process.forget_traffic();
        self.clocks = encode::NBoardClocks::new(self.rules.limit, opening);
        // Some engines lose a pass that ends a `set game`, so that one follows as a `move`.
        let is_square = |turn: &Turn| turn.mv != Move::Pass;
        self.turns_sent = opening.turns().iter().rposition(is_square).map_or(0, |last| last + 1);
        let game =
            encode::ggf(opening.start(), &opening.turns()[..self.turns_sent], &mut self.clocks);
        // `clear` empties the tables of engines that know it. NTest does that on `set depth`.
        self.ping(&format!("clear\n{}set game {game}\n", self.set_depth()), "", self.rules.timeout)
    }

    fn prepare(
        &mut self,
        game: &Game,
        times: &[Option<Duration>],
        _: TimeBudget,
    ) -> Result<(), PlayerError> {
        (self.pending, self.omitted) = (String::new(), None);
        for (&turn, &time) in game.turns().iter().zip(times).skip(self.turns_sent) {
            let line = format!("move {}\n", self.clocks.timed_move(turn, time));
            if turn.mv != Move::Pass || self.sends_passes {
                self.pending += &line;
                self.omitted = None;
            } else {
                self.omitted = Some(line);
            }
        }
        self.turns_sent = game.turns().len();
        Ok(())
    }

    fn choose(&mut self, _: Position, timeout: Duration) -> Result<Move, PlayerError> {
        let moves = std::mem::take(&mut self.pending);
        self.ping(&moves, "go\n", timeout)?;
        loop {
            let line = self.process.receive()?;
            if let Ok((_, word)) = answer(&line) {
                match (read_move(word)?, self.omitted.take()) {
                    (Move::Pass, Some(pass)) => self.process.send(&format!("{pass}go\n"))?,
                    (mv, _) => return Ok(mv),
                }
            }
            if self.depth.is_none() && line.starts_with("warning") && line.contains("set depth") {
                self.depth = Some(FALLBACK_DEPTH);
                self.process.send(&format!("{}go\n", self.set_depth()))?;
            }
        }
    }

    fn take_cpu(&mut self) -> Option<Duration> {
        self.process.take_cpu()
    }

    fn terminate(self: Box<Self>) -> Diagnostics {
        self.process.terminate()
    }
}

fn pong(line: &str) -> IResult<&str, u64> {
    preceded((space0, tag("pong"), space1), number).parse(line)
}

/// The move of a `===` line. A slash or a space may follow it.
fn answer(line: &str) -> IResult<&str, &str> {
    let word = take_till1(|c: char| c == '/' || c.is_whitespace());
    preceded((space0, tag("==="), space1), word).parse(line)
}
