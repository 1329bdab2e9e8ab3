//! The Go Text Protocol, version 2, as Othello controllers speak it.

mod clocks;
mod command;
mod gogui;
mod load;
mod turns;

use std::ops::ControlFlow;
use std::time::Instant;

use super::{Outlet, Session, Thinker};
use antumbra_core::board::{Color, IllegalMove, Move};
use antumbra_core::engine::{LevelError, Query, Stop};
use clocks::Clocks;
use command::{COMMANDS, Command, Order};
pub(super) use command::{Call, is_filler, opens_with};
use turns::Turns;

/// Why a command failed. Controllers match the standard texts, so details go to the log.
#[derive(Debug, PartialEq, thiserror::Error)]
enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error")]
    Syntax,
    #[error("line too long")]
    LineTooLong,
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("unsupported game")]
    UnsupportedGame,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("cannot load file")]
    CannotLoad,
    #[error("unknown level: {0}")]
    UnknownLevel(LevelError),
    #[error("cannot move: {0}")]
    CannotMove(String),
}

impl From<IllegalMove> for Failure {
    fn from(cause: IllegalMove) -> Failure {
        Failure::CannotMove(cause.to_string())
    }
}

pub(super) struct Gtp {
    thinker: Thinker,
    outlet: Outlet,
    turns: Turns,
    clocks: Clocks,
}

impl Session for Gtp {
    type Command = Call;

    fn obey(&mut self, Call { id, command }: Call, stop: &Stop) -> ControlFlow<()> {
        // Some controllers read out the clocks after every move.
        if !matches!(command, Ok(Command::Do(Order::TimeLeft { .. }))) {
            self.thinker.rest();
        }
        let quits = command == Ok(Command::Do(Order::Quit));
        let id = id.map(|id| id.to_string()).unwrap_or_default();
        let answer = command.and_then(|command| self.answer(command, stop));
        self.outlet.send(&match answer {
            Ok(text) if text.is_empty() => format!("={id}\n"),
            Ok(text) => format!("={id} {text}\n"),
            Err(failure) => format!("?{id} {failure}\n"),
        });
        if quits { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn thinker(&mut self) -> &mut Thinker {
        &mut self.thinker
    }
}

impl Gtp {
    pub(super) fn new(thinker: Thinker, outlet: Outlet) -> Gtp {
        Gtp { thinker, outlet, turns: Turns::default(), clocks: Clocks::default() }
    }

    fn answer(&mut self, command: Command, stop: &Stop) -> Result<String, Failure> {
        let position = self.turns.position();
        Ok(match command {
            Command::Say(text) => text.to_owned(),
            Command::Do(order) => self.carry_out(order).map(|()| String::new())?,
            Command::ListCommands => {
                COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n")
            }
            Command::GenMove(color) => format!("{:#}", self.genmove(color, stop)?),
            Command::RegGenMove(color) => format!("{:#}", self.reg_genmove(color, stop)?),
            Command::FinalScore => self.final_score()?,
            Command::ShowBoard => gogui::diagram(position),
            #[cfg(unix)]
            Command::CpuTime => cpu_time(),
            Command::Hints(count) => {
                let query = Query { best: count.unwrap_or(Query::ALL), ..self.thinker.limits };
                gogui::hints(position, &self.thinker.engine.analyze(position, &query, stop, |_| {}))
            }
            Command::RulesBoard => gogui::board(position),
            Command::RulesSideToMove => position.side_to_move().name().to_owned(),
            Command::RulesLegalMoves => gogui::legal_moves(position),
            Command::RulesFinalResult => gogui::final_result(self.turns.outcome()),
            Command::RulesCapturedCount => gogui::captured_count(position),
        })
    }

    fn carry_out(&mut self, order: Order) -> Result<(), Failure> {
        match order {
            Order::Quit => {}
            Order::ClearBoard => {
                self.turns = Turns::default();
                self.clocks.refill();
                self.thinker.engine.forget();
            }
            Order::Play(color, mv) => self.turns.play(color, mv).map_err(|cause| {
                log::info!("{color} cannot play {mv}: {cause}");
                Failure::IllegalMove
            })?,
            Order::Undo => self.turns.undo().then_some(()).ok_or(Failure::CannotUndo)?,
            Order::LoadSgf(file, before) => self.turns = load::game(&file, before)?,
            Order::TimeSettings { main, period, moves } => self.clocks.set(main, period, moves),
            Order::TimeLeft { color, time, moves } => self.clocks.correct(color, time, moves),
            Order::SetLevel(level) => self.thinker.limits.level = Some(level),
        }
        Ok(())
    }

    fn genmove(&mut self, color: Color, stop: &Stop) -> Result<Move, Failure> {
        let start = Instant::now();
        let query = self.clocks.query(color, self.thinker.limits);
        let mv = match self.turns.position_for(color)? {
            Some(position) => self.thinker.choose(position, &query, stop, |_| {}).mv,
            None => Move::Pass,
        };
        self.turns.play(color, mv)?;
        self.clocks.spend(color, start.elapsed());
        Ok(mv)
    }

    fn reg_genmove(&mut self, color: Color, stop: &Stop) -> Result<Move, Failure> {
        let Some(position) = self.turns.position_for(color)? else { return Ok(Move::Pass) };
        let query = self.clocks.query(color, self.thinker.limits);
        let choice = self.thinker.choose_repeatably(position, &query, stop);
        choice.map(|choice| choice.mv).map_err(|cause| Failure::CannotMove(cause.to_string()))
    }

    fn final_score(&self) -> Result<String, Failure> {
        let outcome = self.turns.outcome().ok_or(Failure::CannotScore)?;
        Ok(outcome.winner().map_or("0".to_owned(), |winner| {
            format!("{}{}", winner.letter(), outcome.margin(winner))
        }))
    }
}

/// The seconds of CPU that every thread has used.
#[cfg(unix)]
fn cpu_time() -> String {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    format!("{}.{:03}", time.tv_sec, time.tv_nsec / 1_000_000)
}
