//! Driving an engine over GTP, in the one form that all known engines accept: lower-case colours,
//! no ids, no `undo`, and no `genmove` for a side that must pass.

use std::time::Duration;

use nom::bytes::complete::take_while;
use nom::character::complete::one_of;
use nom::{IResult, Parser};

use super::entrant::External;
use super::player::{Evidence, Failure, Fault, Player, quoted, read_move};
use super::process::Process;
use super::rules::{Allowance, Limit, Rules};
use super::wire;
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

/// The text of a success, or of a failure.
type Response = Result<String, String>;

/// A kind of file in which `loadsgf` may be given a set-up position.
type Carrier = (&'static str, fn(Position) -> String);

/// Edax reads past an SGF file's set-up discs, but loads GGF through the same command.
const CARRIERS: [Carrier; 2] = [(".sgf", wire::sgf), (".ggf", wire::ggf_of_position)];

/// Whether a command's failure forfeits the game.
enum Need {
    Required,
    Optional,
}

pub(super) struct Gtp {
    process: Process,
    rules: Rules,
    speaks_passes: bool,
    /// `None` in a match with no set-up position.
    carrier: Option<Carrier>,
    /// How many turns of this game the engine knows.
    heard: usize,
    /// Commands that go out ahead of the next one asked.
    queued: Vec<(String, Need)>,
}

impl Gtp {
    pub(super) fn new(process: Process, external: &External, rules: Rules) -> Gtp {
        Gtp {
            process,
            rules,
            speaks_passes: external.speaks_passes,
            carrier: None,
            heard: 0,
            queued: Vec::new(),
        }
    }

    fn ask(&mut self, command: &str, patience: Duration) -> Result<Response, Failure> {
        self.process.expect_within(patience);
        // One write for all, since each write wakes the engine.
        let queued = std::mem::take(&mut self.queued);
        let earlier: String = queued.iter().flat_map(|(command, _)| [command, "\n"]).collect();
        self.process.send(&format!("{earlier}{command}\n"))?;
        for (command, need) in queued {
            if let (Err(text), Need::Required) = (self.response()?, need) {
                return Err(refusal(&command, &text));
            }
        }
        self.response()
    }

    fn response(&mut self) -> Result<Response, Failure> {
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
    fn offer(&mut self, command: &str) -> Result<bool, Failure> {
        Ok(self.ask(command, self.rules.timeout)?.is_ok())
    }

    fn demand(&mut self, command: &str, patience: Duration) -> Result<String, Failure> {
        self.ask(command, patience)?.map_err(|text| refusal(command, &text))
    }

    fn load(&mut self, (suffix, text): Carrier, position: Position) -> Result<(), Failure> {
        let file = tempfile::Builder::new().prefix("antumbra").suffix(suffix).tempfile();
        let file = file.and_then(|file| std::fs::write(&file, text(position)).map(|()| file));
        let file = file.map_err(|error| Failure::Referee(format!("a temporary file: {error}")))?;
        let path = file.path().display().to_string();
        if path.contains(char::is_whitespace) {
            let why = format!("GTP would split {path} at its space; set TMPDIR to another folder");
            return Err(Failure::Referee(why));
        }
        self.demand(&format!("loadsgf {path}"), self.rules.timeout).map(drop)
    }

    /// Finds a kind of file that the engine really loads, by playing a move that the standard
    /// start would not allow.
    fn find_carrier(&mut self, set_ups: &[Position]) -> Result<Carrier, Failure> {
        let mut telling = set_ups.iter().filter_map(|&position| {
            let usual = Position::START.with_side_to_move(position.side_to_move());
            Some((position, (position.legal_squares() & !usual.legal_squares()).first()?))
        });
        let Some((position, square)) = telling.next() else { return Ok(CARRIERS[0]) };
        let probe = format!("play {} {square}", position.side_to_move().name());
        for carrier in CARRIERS {
            match self.load(carrier, position) {
                Ok(()) if self.offer(&probe)? => return Ok(carrier),
                Ok(()) | Err(Failure::Fault(Fault::Refusal, _)) => {}
                Err(failure) => return Err(failure),
            }
        }
        Err(Fault::Refusal.because("its loadsgf does not load the openings' set-up positions"))
    }
}

impl Player for Gtp {
    fn greet(&mut self, level: Option<Level>, set_ups: &[Position]) -> Result<(), Failure> {
        let commands = self.ask("list_commands", self.rules.start_up())?.unwrap_or_default();
        let knows = |command| commands.split_whitespace().any(|known| known == command);
        if knows("set_game") {
            self.offer("set_game Othello")?;
        }
        self.offer("boardsize 8")?;
        self.offer("komi 0")?;
        if let Some(Level::Depth(level)) = level.filter(|_| knows("set_level")) {
            self.offer(&format!("set_level {level}"))?;
        }
        if set_ups.is_empty() {
            return Ok(());
        }
        if !knows("loadsgf")
            && self.ask("known_command loadsgf", self.rules.timeout)? != Ok("true".into())
        {
            let why = "it has no loadsgf, and the openings hold set-up positions";
            return Err(Fault::Refusal.because(why));
        }
        self.carrier = Some(self.find_carrier(set_ups)?);
        Ok(())
    }

    fn begin(&mut self, opening: &Game, _seed: u64) -> Result<(), Failure> {
        self.process.forget_traffic();
        self.heard = 0;
        self.demand("clear_board", self.rules.timeout)?;
        // The standard start is loaded too: Edax's `clear_board` goes back to the last one loaded.
        if let Some(carrier) = self.carrier {
            self.load(carrier, opening.start())?;
        }
        let whole = |time: Duration| time.as_secs().max(1);
        match self.rules.limit {
            Limit::Level => Ok(()),
            Limit::MoveTime(time) => {
                self.offer(&format!("time_settings 0 {} 1", whole(time))).map(drop)
            }
            // GTP has no increment: `M B 0` means one to some engines, and no limit to others.
            // `time_left` shows it as it arrives.
            Limit::Clock(control) => {
                self.offer(&format!("time_settings {} 0 0", whole(control.main))).map(drop)
            }
        }
    }

    fn prepare(
        &mut self,
        game: &Game,
        _: &[Option<Duration>],
        allowance: Allowance,
    ) -> Result<(), Failure> {
        for turn in &game.turns()[self.heard..] {
            let command = format!("play {} {}", turn.before.side_to_move().name(), turn.mv);
            if turn.mv != Move::Pass {
                self.queued.push((command, Need::Required));
            } else if self.speaks_passes {
                // An engine that has passed by itself may decline, and is none the worse.
                self.queued.push((command, Need::Optional));
            }
        }
        // An opening takes long enough to replay that it belongs off the clock.
        if let Some((last, need)) = self.queued.pop_if(|_| self.heard == 0)
            && let (Err(text), Need::Required) = (self.ask(&last, self.rules.timeout)?, need)
        {
            return Err(refusal(&last, &text));
        }
        // It plays its own move without being told.
        self.heard = game.turns().len() + 1;
        let (time, moves) = match allowance {
            Allowance::Unlimited => return Ok(()),
            Allowance::MoveTime(time) => (time, 1),
            Allowance::Clock(clock) => (clock.remaining, 0),
        };
        let color = game.position().side_to_move().name();
        self.queued.push((format!("time_left {color} {} {moves}", time.as_secs()), Need::Optional));
        Ok(())
    }

    fn choose(&mut self, position: Position, patience: Duration) -> Result<Move, Failure> {
        let command = format!("genmove {}", position.side_to_move().name());
        read_move(self.demand(&command, patience)?.trim())
    }

    fn take_cpu(&mut self) -> Option<Duration> {
        self.process.take_cpu()
    }

    fn dismiss(self: Box<Self>) -> Evidence {
        self.process.dismiss()
    }
}

fn refusal(command: &str, text: &str) -> Failure {
    Fault::Refusal.because(format!("`{command}` failed with {}", quoted(text)))
}

/// The start of a response, with any id. A rule of `=====` in a banner is none.
fn status(line: &str) -> IResult<&str, bool> {
    let mark = (one_of("=?"), nom::combinator::not(one_of("=?")));
    (mark, take_while(|c: char| c.is_ascii_digit())).map(|((mark, ()), _)| mark == '=').parse(line)
}
