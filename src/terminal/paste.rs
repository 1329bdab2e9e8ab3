//! Pasted games and boards, which may arrive a line at a time.

use std::io;

use antumbra_core::board::Position;
use antumbra_core::record::{self, Format, Record};
use antumbra_study::session::Command;
use antumbra_study::wording::count;
use nom::Parser;
use nom::character::complete::{digit1, one_of};
use nom::sequence::terminated;

use super::action;
use super::app::App;
use super::console::ReadResult;

/// Whether a line is meant as a game or a board, or as the start of one.
pub(super) fn is_start(line: &str) -> bool {
    record::resembles_game(line) || record::is_unfinished(line) || record::parse(line).is_ok()
}

/// The number of the move that a line begins with, if it gives one.
pub(super) fn first_number(line: &str) -> Option<&str> {
    let number = terminated(digit1::<_, ()>, one_of(".) ")).parse(line.trim_start());
    number.ok().map(|(_, number)| number)
}

/// The game that a list of moves makes from `start`.
fn played_from(start: Position, moves: &str) -> Option<Record> {
    record::parse(format!("{start} {moves}")).ok().filter(|record| !record.game.turns().is_empty())
}

impl App {
    /// Reads the rest of a paste. A command ends it, so a stray bracket swallows nothing.
    pub(super) fn read_paste(&mut self, first: &str) -> io::Result<String> {
        let mut text = format!("{first}\n");
        while record::is_unfinished(&text)
            && let ReadResult::Text(line) = self.ui.read("... ")?
        {
            if matches!(action::parse(&line), Some(Ok(_))) {
                self.ui.console.unread(&line);
                break;
            }
            text += &format!("{line}\n");
        }
        Ok(text)
    }

    /// Takes a paste as the sequel to the `earlier` one, as this game's next moves, or as a game.
    pub(super) fn paste(&mut self, text: String, earlier: Option<String>) -> io::Result<()> {
        // Moves that make no sense from the standard start may be meant for this game's.
        let alone = record::parse(&text)
            .or_else(|error| played_from(self.session.state().game().start(), &text).ok_or(error));
        let number = first_number(&text);
        let may_go_on = self.session.state().played() > 0 && number != Some("1");
        let next_moves = played_from(self.session.state().position(), &text).filter(|_| may_go_on);
        let joined = (earlier.as_ref())
            .filter(|_| alone.is_err() || number.is_some_and(|number| number != "1"))
            .map(|earlier| format!("{earlier}{text}"))
            .and_then(|joined| Some((record::parse(&joined).ok()?, joined)));
        let (record, text, slot) = match (joined, next_moves, alone) {
            (Some((record, joined)), ..) => (record, joined, self.autosave.take_slot()),
            (None, Some(next_moves), _) => {
                // The paste may have a further line, which will take back the machine's reply.
                let so_far =
                    Format::Transcript.text(&Record::new(self.session.state().game().clone()));
                self.last_paste = earlier.map(|_| format!("{} {text}", so_far.trim_end()));
                return self.send(Command::PlayLine(next_moves.game.path()));
            }
            (None, None, Ok(record)) => (record, text, None),
            (None, None, Err(error)) => {
                let tried = may_go_on && error.move_number().is_some();
                let also = if tried { " Nor do those moves go on from here." } else { "" };
                return self.ui.say(format!("Cannot load that: {error}.{also}"));
            }
        };
        self.last_paste = Some(text);
        let state = match record == Record::new(record.game.clone()) {
            true => self.session.own(record.game),
            false => self.session.import(record),
        };
        let loaded = match state.played() {
            0 => "Loaded the position.".to_owned(),
            moves => format!("Loaded {}.", count(moves, "move")),
        };
        self.open(state, slot, &loaded)
    }
}
