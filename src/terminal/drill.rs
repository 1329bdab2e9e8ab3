//! The drill: learning an opening by being asked for the book's moves.

use std::collections::VecDeque;
use std::io;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::command::{self, Command};
use super::console::Typed;
use super::session::Session;
use super::table::{Players, Table};
use super::words;
use antumbra_core::board::{Color, Eval, Move};
use antumbra_core::book::{Book, BookMove, MovePolicy, names};
use antumbra_core::game::Game;
use antumbra_core::record::{self, Format, Record};

/// An answer is right if it is this close to the best.
const CLOSE: Eval = Eval::whole(1);
/// The other side also tries the inferior replies that people play.
const REPLIES: MovePolicy = MovePolicy { spread: Eval::whole(6), contempt: Eval::ZERO };
/// The questions in one line, before those that were missed come back.
const QUESTIONS: usize = 6;

struct Drill {
    book: Book,
    color: Color,
    opening: Game,
    rng: Xoshiro256PlusPlus,
    /// The positions to be asked again, oldest first.
    missed: VecDeque<Game>,
    asked: usize,
    right: usize,
}

impl Drill {
    /// Plays for the other side until there is something to ask, or the book ends.
    fn next_question(&mut self, mut game: Game) -> Option<Game> {
        loop {
            let position = game.position();
            let mut moves = self.book.moves_or_warn(position);
            if position.side_to_move() == self.color && position.legal_squares().len() > 1 {
                return (!moves.is_empty()).then_some(game);
            }
            moves.retain(|known| !known.leaves_book);
            game.play(REPLIES.pick(position, &moves, &mut self.rng)?.mv).ok()?;
        }
    }
}

impl Session {
    /// Drills an opening, given by its name or its moves. The game stays as it is.
    pub(super) fn drill(&mut self, color: Option<Color>, opening: &str) -> io::Result<()> {
        let opening = match line(opening) {
            Ok(line) => line,
            Err(why) => return self.say(why),
        };
        let own = self.table.players.machine().map_or(Color::Black, |machine| !machine);
        let mut drill = Drill {
            book: self.thinker.engine.book().clone(),
            color: color.unwrap_or(own),
            opening,
            rng: Xoshiro256PlusPlus::from_rng(&mut self.rng),
            missed: VecDeque::new(),
            asked: 0,
            right: 0,
        };
        if drill.next_question(drill.opening.clone()).is_none() {
            let color = drill.color;
            return self.say(format!(
                "The book has nothing to ask {color} there. The command antumbra book grow adds to it."
            ));
        }
        let moves = Format::Transcript.text(&Record::new(drill.opening.clone()));
        let from = if drill.opening == Game::default() { "the start" } else { moves.trim() };
        self.tell(format!(
            "Drill for {}, from {from}. Type the book's move, hint to be told it, or stop.",
            drill.color
        ))?;
        // The game's table is only lent: nothing is saved while another is in its place.
        let table = self.table.clone();
        let drilled = self.ask_lines(&mut drill);
        self.table = table;
        drilled?;
        let Drill { right, asked, .. } = drill;
        self.tell(format!("The drill is over: {right} right of {asked}. Back to the game."))?;
        self.show_latest(&[])
    }

    /// Asks line after line, until the person stops.
    fn ask_lines(&mut self, drill: &mut Drill) -> io::Result<()> {
        while let Some(first) = drill.next_question(drill.opening.clone()) {
            let (mut question, mut seen) = (Some(first), 0);
            for _ in 0..QUESTIONS {
                let Some(mut game) = question else { break };
                let Some(answer) = self.quiz(drill, &game, seen)? else { return Ok(()) };
                seen = game.turns().len();
                question = game.play(answer).ok().and_then(|()| drill.next_question(game));
            }
            while let Some(game) = drill.missed.pop_front() {
                self.tell("Again, one that you missed.")?;
                let Some(_) = self.quiz(drill, &game, 0)? else { return Ok(()) };
            }
            self.tell("That line is done. Here is another.")?;
        }
        Ok(())
    }

    /// Asks for one move, and returns a right one, unless the person stops. The last question came
    /// after `seen` of the game's turns, or 0 if it was from another line.
    fn quiz(&mut self, drill: &mut Drill, game: &Game, seen: usize) -> io::Result<Option<Move>> {
        let moves = drill.book.moves_or_warn(game.position());
        let Some(&best) = moves.first() else { return Ok(None) };
        self.table = Table::new(game.clone(), Players::Two, self.table.level);
        match seen {
            0 if !self.settings.screen_reader => self.show_latest(&[])?,
            _ => self.show(&game.turns()[seen..], &[])?,
        }
        let Some(answer) = self.answer()? else { return Ok(None) };

        let known = moves.iter().find(|known| Some(known.mv) == answer);
        let is_right = |known: &&BookMove| best.verdict.eval() - known.verdict.eval() <= CLOSE;
        let valued = |known: &BookMove| format!("{} ({})", known.mv, known.verdict);
        drill.asked += 1;
        if let Some(right) = known.filter(is_right) {
            drill.right += 1;
            self.tell(format!("Right: {}.", valued(right)))?;
            return Ok(Some(right.mv));
        }
        let wrong = known.map(valued).or(answer.map(|mv| mv.to_string()));
        let wrong = wrong.map(|wrong| format!(", not {wrong}")).unwrap_or_default();
        let rights = words::list(moves.iter().filter(is_right).map(valued));
        self.tell(format!("The book had {rights}{wrong}."))?;
        drill.missed.push_back(game.clone());
        Ok(Some(best.mv))
    }

    /// A legal move, or none for a person who gives up; nothing at all for one who stops.
    fn answer(&mut self) -> io::Result<Option<Option<Move>>> {
        let position = self.table.position();
        self.console.legal = position.legal_squares();
        loop {
            let text = match self.read("drill> ")? {
                Typed::Text(text) if command::plain(&text) == "stop" => return Ok(None),
                Typed::Text(text) => text,
                Typed::Unusable(_) => String::new(),
                Typed::CtrlC | Typed::End => return Ok(None),
            };
            match command::parse(&text) {
                Some(Ok(Command::Play(mv))) => match position.play(mv) {
                    Ok(_) => return Ok(Some(Some(mv))),
                    Err(why) => self.say(words::refusal(why, position))?,
                },
                Some(Ok(Command::Hint(_))) => return Ok(Some(None)),
                Some(Ok(Command::Quit | Command::New(_) | Command::Drill(..))) => {
                    self.console.unread(&text);
                    return Ok(None);
                }
                Some(Ok(command)) if command.only_looks() => _ = self.run(command)?,
                _ => self.say("Type a square, hint to be told the move, or stop.")?,
            }
        }
    }
}

/// The moves of an opening, from its name or from the moves themselves.
fn line(text: &str) -> Result<Game, String> {
    if text.is_empty() {
        return Ok(Game::default());
    } else if let Some(opening) = names::find(text) {
        return Ok(opening.line.clone());
    }
    record::parse(text).map(|record| record.game).map_err(|error| {
        if text.contains(|c: char| c.is_ascii_digit()) {
            return format!("Cannot drill that: {error}.");
        }
        let names = words::list(names::all().iter().map(|opening| opening.name));
        format!("No opening has that name. Type its moves, or one of these: {names}.")
    })
}
