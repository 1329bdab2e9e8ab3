//! The Go Text Protocol, version 2, as Othello controllers speak it.

mod clocks;
mod command;
mod error;
mod gogui;
mod history;
mod load;

use std::ops::ControlFlow;
use std::time::Instant;

use super::driver::EngineDriver;
use super::server::CommandHandler;
use super::writer::ReplyWriter;
use antumbra_core::board::{Color, Move};
use antumbra_core::engine::{Query, Stop};
use antumbra_study::wording;
use clocks::GtpClocks;
use command::{COMMANDS, GtpAction, GtpCommand};
pub(super) use command::{GtpRequest, is_blank_or_comment, opens_with};
use error::GtpError;
use history::GtpGame;

pub(super) struct GtpServer {
    driver: EngineDriver,
    writer: ReplyWriter,
    game: GtpGame,
    clocks: GtpClocks,
}

impl CommandHandler for GtpServer {
    type Command = GtpRequest;

    fn handle(&mut self, GtpRequest { id, command }: GtpRequest, stop: &Stop) -> ControlFlow<()> {
        // Some controllers read out the clocks after every move.
        if !matches!(command, Ok(GtpCommand::Action(GtpAction::TimeLeft { .. }))) {
            self.driver.cancel_ponder();
        }
        let quits = command == Ok(GtpCommand::Action(GtpAction::Quit));
        let id = id.map(|id| id.to_string()).unwrap_or_default();
        let answer = command.and_then(|command| self.answer(command, stop));
        self.writer.send(&match answer {
            Ok(text) if text.is_empty() => format!("={id}\n"),
            Ok(text) => format!("={id} {text}\n"),
            Err(failure) => format!("?{id} {failure}\n"),
        });
        if quits { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn driver(&mut self) -> &mut EngineDriver {
        &mut self.driver
    }
}

impl GtpServer {
    pub(super) fn new(driver: EngineDriver, writer: ReplyWriter) -> GtpServer {
        GtpServer { driver, writer, game: GtpGame::default(), clocks: GtpClocks::default() }
    }

    fn answer(&mut self, command: GtpCommand, stop: &Stop) -> Result<String, GtpError> {
        let position = self.game.position();
        Ok(match command {
            GtpCommand::Constant(text) => text.to_owned(),
            GtpCommand::Action(action) => self.execute(action).map(|()| String::new())?,
            GtpCommand::ListCommands => {
                COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n")
            }
            GtpCommand::GenMove(color) => format!("{:#}", self.genmove(color, stop)?),
            GtpCommand::RegGenMove(color) => format!("{:#}", self.reg_genmove(color, stop)?),
            GtpCommand::FinalScore => self.final_score()?,
            GtpCommand::ShowBoard => format!("\n{}", wording::diagram(position)),
            GtpCommand::CpuTime => cpu_time(),
            GtpCommand::Hints(count) => {
                let query = Query { best: count.unwrap_or(Query::ALL), ..self.driver.limits };
                gogui::hints(position, &self.driver.engine.analyze(position, &query, stop, |_| {}))
            }
            GtpCommand::RulesBoard => gogui::board(position),
            GtpCommand::RulesSideToMove => position.side_to_move().name().to_owned(),
            GtpCommand::RulesLegalMoves => gogui::legal_moves(position),
            GtpCommand::RulesFinalResult => gogui::final_result(self.game.outcome()),
            GtpCommand::RulesCapturedCount => gogui::captured_count(position),
        })
    }

    fn execute(&mut self, action: GtpAction) -> Result<(), GtpError> {
        match action {
            GtpAction::Quit => {}
            GtpAction::ClearBoard => {
                self.game = GtpGame::default();
                self.clocks.reset();
                self.driver.engine.forget();
            }
            GtpAction::Play(color, mv) => self.game.play(color, mv).map_err(|cause| {
                log::info!("{color} cannot play {mv}: {cause}");
                GtpError::IllegalMove
            })?,
            GtpAction::Undo => self.game.undo().then_some(()).ok_or(GtpError::CannotUndo)?,
            GtpAction::LoadSgf(file, before) => self.game = load::game(&file, before)?,
            GtpAction::TimeSettings { main, period, moves } => self.clocks.set(main, period, moves),
            GtpAction::TimeLeft { color, time, moves } => self.clocks.correct(color, time, moves),
            GtpAction::SetLevel(level) => self.driver.limits.level = Some(level),
        }
        Ok(())
    }

    fn genmove(&mut self, color: Color, stop: &Stop) -> Result<Move, GtpError> {
        let start = Instant::now();
        let query = self.clocks.query(color, self.driver.limits);
        let mv = match self.game.position_for(color)? {
            Some(position) => self.driver.choose(position, &query, stop, |_| {}).mv,
            None => Move::Pass,
        };
        self.game.play(color, mv)?;
        self.clocks.spend(color, start.elapsed());
        Ok(mv)
    }

    fn reg_genmove(&mut self, color: Color, stop: &Stop) -> Result<Move, GtpError> {
        let Some(position) = self.game.position_for(color)? else { return Ok(Move::Pass) };
        let query = self.clocks.query(color, self.driver.limits);
        let choice = self.driver.choose_repeatably(position, &query, stop);
        choice.map(|choice| choice.mv).map_err(|cause| GtpError::CannotMove(cause.to_string()))
    }

    fn final_score(&self) -> Result<String, GtpError> {
        let outcome = self.game.outcome().ok_or(GtpError::CannotScore)?;
        Ok(outcome.winner().map_or("0".to_owned(), |winner| {
            format!("{}{}", winner.letter(), outcome.margin(winner))
        }))
    }
}

/// The seconds of CPU that every thread has used.
fn cpu_time() -> String {
    let time = cpu_time::ProcessTime::now().as_duration();
    format!("{}.{:03}", time.as_secs(), time.subsec_millis())
}
