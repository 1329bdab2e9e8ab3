//! Driving an engine over GTP, in the one form that all known engines accept: lower-case colours,
//! no ids, no `undo`, and no `genmove` for a side that must pass.

use std::sync::{Arc, Once};
use std::time::Duration;

use nom::bytes::complete::take_while;
use nom::character::complete::one_of;
use nom::{IResult, Parser};

use super::config::ExternalConfig;
use super::diagnostics::Diagnostics;
use super::encode;
use super::player::{ForfeitReason, Player, PlayerError, quoted, read_move};
use super::process::Process;
use super::rules::{Limit, Rules, TimeBudget};
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

/// The text of a success, or of a failure.
type Response = Result<String, String>;

/// A kind of file in which `loadsgf` may be given a set-up position.
type SetupFormat = (&'static str, fn(Position) -> String);

/// Edax reads past an SGF file's set-up discs, but loads GGF through the same command.
const SETUP_FORMATS: [SetupFormat; 2] = [(".sgf", encode::sgf), (".ggf", encode::ggf_of_position)];

/// Whether a command's failure forfeits the game.
enum Need {
    Required,
    Optional,
    /// Optional, but the user should hear of it.
    Clock,
}

/// Says that an engine takes no clock, once for all of its processes.
pub(super) struct ClockWarning {
    name: String,
    given: Once,
}

impl ClockWarning {
    pub(super) fn about(name: &str) -> Arc<ClockWarning> {
        Arc::new(ClockWarning { name: name.to_owned(), given: Once::new() })
    }

    fn give(&self, command: &str) {
        let advice = "but can still lose on time; give it a level that fits";
        self.given.call_once(|| log::warn!("{} refused `{command}`, {advice}", self.name));
    }
}

pub(super) struct GtpPlayer {
    process: Process,
    rules: Rules,
    sends_passes: bool,
    /// `None` in a match with no set-up position.
    setup_format: Option<SetupFormat>,
    /// How many turns of this game the engine knows.
    turns_sent: usize,
    /// Commands that go out ahead of the next one asked.
    queued: Vec<(String, Need)>,
    clock_warning: Arc<ClockWarning>,
}

impl GtpPlayer {
    pub(super) fn new(
        process: Process,
        external: &ExternalConfig,
        rules: Rules,
        clock_warning: Arc<ClockWarning>,
    ) -> GtpPlayer {
        GtpPlayer {
            process,
            rules,
            sends_passes: external.sends_passes,
            setup_format: None,
            turns_sent: 0,
            queued: Vec::new(),
            clock_warning,
        }
    }

    fn request(&mut self, command: &str, timeout: Duration) -> Result<Response, PlayerError> {
        self.process.expect_within(timeout);
        // One write for all, since each write wakes the engine.
        let queued = std::mem::take(&mut self.queued);
        let earlier: String = queued.iter().flat_map(|(command, _)| [command, "\n"]).collect();
        self.process.send(&format!("{earlier}{command}\n"))?;
        for (command, need) in queued {
            let response = self.response()?;
            self.check(&command, need, response)?;
        }
        self.response()
    }

    fn check(&self, command: &str, need: Need, response: Response) -> Result<(), PlayerError> {
        match (response, need) {
            (Err(text), Need::Required) => return Err(refusal(command, &text)),
            (Err(_), Need::Clock) => self.clock_warning.give(command),
            _ => {}
        }
        Ok(())
    }

    fn send(&mut self, command: &str, need: Need) -> Result<(), PlayerError> {
        let response = self.request(command, self.rules.timeout)?;
        self.check(command, need, response)
    }

    fn response(&mut self) -> Result<Response, PlayerError> {
        // Banners and spare blank lines may come between responses.
        let (succeeded, mut text) = loop {
            if let Ok((text, succeeded)) = status(self.process.receive()?.trim_start()) {
                break (succeeded, text.trim().to_owned());
            }
        };
        loop {
            match self.process.receive()?.trim() {
                "" => return Ok(if succeeded { Ok(text) } else { Err(text) }),
                line => text.extend(["\n", line]),
            }
        }
    }

    /// Sends a command that the engine may decline, and says whether it took it.
    fn try_command(&mut self, command: &str) -> Result<bool, PlayerError> {
        Ok(self.request(command, self.rules.timeout)?.is_ok())
    }

    fn require(&mut self, command: &str, timeout: Duration) -> Result<String, PlayerError> {
        self.request(command, timeout)?.map_err(|text| refusal(command, &text))
    }

    fn load(&mut self, (suffix, text): SetupFormat, position: Position) -> Result<(), PlayerError> {
        let file = tempfile::Builder::new().prefix("antumbra").suffix(suffix).tempfile();
        // It is closed first: on Windows, not every engine can open a file that has a writer.
        let file = file.map(tempfile::NamedTempFile::into_temp_path);
        let file = file.and_then(|file| std::fs::write(&file, text(position)).map(|()| file));
        let file =
            file.map_err(|error| PlayerError::Referee(format!("a temporary file: {error}")))?;
        let path = file.display().to_string();
        if path.contains(char::is_whitespace) {
            let name = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            let why = format!("GTP would split {path} at its space; set {name} to another folder");
            return Err(PlayerError::Referee(why));
        }
        self.require(&format!("loadsgf {path}"), self.rules.timeout).map(drop)
    }

    /// Finds a kind of file that the engine really loads, by playing a move that the standard
    /// start would not allow.
    fn detect_setup_format(
        &mut self,
        setup_positions: &[Position],
    ) -> Result<SetupFormat, PlayerError> {
        let mut distinctive = setup_positions.iter().filter_map(|&position| {
            let usual = Position::START.with_side_to_move(position.side_to_move());
            Some((position, (position.legal_squares() & !usual.legal_squares()).first()?))
        });
        let Some((position, square)) = distinctive.next() else { return Ok(SETUP_FORMATS[0]) };
        let probe = format!("play {} {square}", position.side_to_move().name());
        for setup_format in SETUP_FORMATS {
            match self.load(setup_format, position) {
                Ok(()) if self.try_command(&probe)? => return Ok(setup_format),
                Ok(()) | Err(PlayerError::Forfeit(ForfeitReason::Refusal, _)) => {}
                Err(failure) => return Err(failure),
            }
        }
        Err(ForfeitReason::Refusal
            .because("its loadsgf does not load the openings' set-up positions"))
    }
}

impl Player for GtpPlayer {
    fn handshake(
        &mut self,
        level: Option<Level>,
        setup_positions: &[Position],
    ) -> Result<(), PlayerError> {
        let commands = self.request("list_commands", self.rules.start_up())?.unwrap_or_default();
        let knows = |command| commands.split_whitespace().any(|known| known == command);
        if knows("set_game") {
            self.try_command("set_game Othello")?;
        }
        self.try_command("boardsize 8")?;
        self.try_command("komi 0")?;
        if let Some(Level::Depth(level)) = level.filter(|_| knows("set_level")) {
            self.try_command(&format!("set_level {level}"))?;
        }
        if setup_positions.is_empty() {
            return Ok(());
        }
        if !knows("loadsgf")
            && self.request("known_command loadsgf", self.rules.timeout)? != Ok("true".into())
        {
            let why = "it has no loadsgf, and the openings hold set-up positions";
            return Err(ForfeitReason::Refusal.because(why));
        }
        self.setup_format = Some(self.detect_setup_format(setup_positions)?);
        Ok(())
    }

    fn begin(&mut self, opening: &Game, _seed: u64) -> Result<(), PlayerError> {
        self.process.forget_traffic();
        self.turns_sent = 0;
        self.require("clear_board", self.rules.timeout)?;
        // The standard start is loaded too: Edax's `clear_board` goes back to the last one loaded.
        if let Some(setup_format) = self.setup_format {
            self.load(setup_format, opening.start())?;
        }
        let whole = |time: Duration| time.as_secs().max(1);
        let settings = match self.rules.limit {
            Limit::Level => return Ok(()),
            // Edax goes by the main time alone, so that must never be rounded up. `time_left` then
            // tells the others that they are in overtime, so none counts the time twice.
            Limit::MoveTime(time) => format!("{} {} 1", time.as_secs(), whole(time)),
            // GTP has no increment: `M B 0` means one to some engines, and no limit to others.
            // `time_left` shows it as it arrives.
            Limit::Clock(control) => format!("{} 0 0", whole(control.main)),
        };
        self.send(&format!("time_settings {settings}"), Need::Clock)
    }

    fn prepare(
        &mut self,
        game: &Game,
        _: &[Option<Duration>],
        time_budget: TimeBudget,
    ) -> Result<(), PlayerError> {
        for turn in &game.turns()[self.turns_sent..] {
            let command = format!("play {} {}", turn.before.side_to_move().name(), turn.mv);
            if turn.mv != Move::Pass {
                self.queued.push((command, Need::Required));
            } else if self.sends_passes {
                // An engine that has passed by itself may decline, and is none the worse.
                self.queued.push((command, Need::Optional));
            }
        }
        // An opening takes long enough to replay that it belongs off the clock.
        if let Some((last, need)) = self.queued.pop_if(|_| self.turns_sent == 0) {
            self.send(&last, need)?;
        }
        // It plays its own move without being told.
        self.turns_sent = game.turns().len() + 1;
        let (time, moves) = match time_budget {
            TimeBudget::Unlimited => return Ok(()),
            TimeBudget::MoveTime(time) => (time, 1),
            TimeBudget::Clock(clock) => (clock.remaining, 0),
        };
        let color = game.position().side_to_move().name();
        self.queued.push((format!("time_left {color} {} {moves}", time.as_secs()), Need::Clock));
        Ok(())
    }

    fn choose(&mut self, position: Position, timeout: Duration) -> Result<Move, PlayerError> {
        let command = format!("genmove {}", position.side_to_move().name());
        read_move(self.require(&command, timeout)?.trim())
    }

    fn take_cpu(&mut self) -> Option<Duration> {
        self.process.take_cpu()
    }

    fn terminate(self: Box<Self>) -> Diagnostics {
        self.process.terminate()
    }
}

fn refusal(command: &str, text: &str) -> PlayerError {
    ForfeitReason::Refusal.because(format!("`{command}` failed with {}", quoted(text)))
}

/// The start of a response, with any id. A rule of `=====` in a banner is none.
fn status(line: &str) -> IResult<&str, bool> {
    let mark = (one_of("=?"), nom::combinator::not(one_of("=?")));
    (mark, take_while(|c: char| c.is_ascii_digit())).map(|((mark, ()), _)| mark == '=').parse(line)
}
