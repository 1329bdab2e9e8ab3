//! The course of a game: moves by people and by the machine, and going back and forth.

use std::io;
use std::time::{Duration, Instant};

use super::saves::Slot;
use super::session::Session;
use super::table::{Players, Table};
use super::{coach, console, words};
use crate::report::{self, review::GraphStyle};
use antumbra_core::board::{Eval, IllegalMove, Move, Square};
use antumbra_core::engine::OpeningCriteria;
use antumbra_core::engine::{Level, Query};
use antumbra_core::game::Game;
use antumbra_study::review::{self, ReviewOptions};
use antumbra_study::wording::count;

/// On a screen, the machine takes at least this long, so that each move can be seen to land.
const PACE: Duration = Duration::from_millis(300);

impl Session {
    pub(super) fn new_game(&mut self, players: Option<Players>) -> io::Result<()> {
        let players = players.unwrap_or(self.table.players);
        let standard = OpeningCriteria {
            moves: 8,
            balance: Eval::whole(2),
            query: Query::at(Level::Depth(8)),
        };
        let dealt = self.dealer.as_mut().and_then(|dealer| dealer.generate(&standard));
        let count = dealt.as_ref().map_or(0, |_| standard.moves);
        let game = dealt.unwrap_or_else(|| self.opening.game(players));
        self.leave_game(None);
        self.table = Table::new(game, players, self.table.level);
        self.table.dealt = count;
        self.begin("New game.")
    }

    /// Puts another game on the table, to be kept in `slot` or else in a new file.
    pub(super) fn adopt(&mut self, table: Table, slot: Option<Slot>, news: &str) -> io::Result<()> {
        self.leave_game(slot);
        self.table = table;
        self.autosave();
        self.begin(news)
    }

    fn leave_game(&mut self, next: Option<Slot>) {
        self.written = None;
        if let Some(old) = std::mem::replace(&mut self.slot, next)
            && std::mem::take(&mut self.kept)
            && !self.table.is_finished()
        {
            self.notices.push(format!("The game you left is kept: type resume {}.", old.number));
        }
    }

    fn begin(&mut self, news: &str) -> io::Result<()> {
        let look = self.look();
        let mut greeting = format!("{news} {}", words::players(&self.table, &look));
        if !std::mem::replace(&mut self.begun, true) {
            greeting += "\nTo move, type a column and a row, such as d3. Type help for more.";
        }
        if look.draws_on_screen() {
            self.notices.insert(0, greeting);
        } else {
            self.say(greeting)?;
        }
        self.arrive()?;
        // With moves to redo, the person is looking back, and a reply would erase them.
        if self.table.played() == self.table.length() { self.reply() } else { self.say_place() }
    }

    /// Shows a position that was not reached by a move.
    fn arrive(&mut self) -> io::Result<()> {
        self.passes = self.table.latest().iter().filter(|turn| turn.mv == Move::Pass).count();
        self.show_latest(&[])
    }

    /// Plays a person's move, and the machine's reply.
    pub(super) fn play(&mut self, square: Square) -> io::Result<()> {
        let before = self.table.position();
        if let Err(why) = before.play(square.into()) {
            return self.say(words::refusal(why, before));
        }
        self.passes = 0;
        self.place(square, self.table.game().turns().len())?;
        self.reply()?;
        if self.settings.coach && before.legal_squares().len() > 1 {
            let look = self.look();
            if let (analysis, true) = self.thinker.analyze(before, &coach::query(square), &look) {
                self.notices.extend(coach::remark(before, square, &analysis));
            }
        }
        Ok(())
    }

    /// Plays moves that were typed together, for both sides, and then the machine's reply.
    pub(super) fn play_on(&mut self, moves: &Game) -> io::Result<()> {
        for (_, square) in moves.squares() {
            self.passes = 0;
            self.place(square, self.table.game().turns().len())?;
        }
        self.reply()
    }

    pub(super) fn pass(&mut self) -> io::Result<()> {
        let position = self.table.position();
        match (self.passes.checked_sub(1), position.play(Move::Pass)) {
            (None, Err(why)) => return self.say(words::refusal(why, position)),
            (left, _) => self.passes = left.unwrap_or(0),
        }
        Ok(())
    }

    /// Makes a legal move, saves it and shows it, with the turns from `since` on.
    fn place(&mut self, square: Square, since: usize) -> io::Result<()> {
        // A finished game keeps its file, and play goes on in a new one.
        if self.table.is_finished() {
            self.slot = None;
        }
        self.table.play(square).map_err(io::Error::other)?;
        self.autosave();
        self.passes += self.table.latest().len() - 1;
        let turns = self.table.game().turns()[since..].to_vec();
        self.show(&turns, &[])?;
        let rings = self.settings.sound && !self.table.is_machines_turn();
        if rings { console::write("\x07") } else { Ok(()) }
    }

    /// Lets the machine move for as long as it is its turn.
    fn reply(&mut self) -> io::Result<()> {
        let first = self.table.game().turns().len();
        while self.table.is_machines_turn() {
            // A screen shows only the last board, so its status line must tell of every pass.
            let recaps = self.look().draws_on_screen();
            self.machine_move(if recaps { first } else { self.table.game().turns().len() })?;
        }
        Ok(())
    }

    /// A search at a level, within this run's limits.
    fn query(&self, level: Level) -> Query {
        let is_replaced = self.limits_alone && level == Level::Eclipse;
        Query { level: (!is_replaced).then_some(level), ..self.limits }
    }

    fn machine_move(&mut self, since: usize) -> io::Result<()> {
        let (look, start) = (self.look(), Instant::now());
        let query = self.query(self.table.level);
        let square = self.thinker.choose(self.table.position(), &query, &look);
        if look.can.color {
            std::thread::sleep(PACE.saturating_sub(start.elapsed()));
        }
        self.place(square.ok_or_else(|| io::Error::other("the engine found no move"))?, since)
    }

    pub(super) fn go(&mut self) -> io::Result<()> {
        if self.table.position().is_over() {
            return self.game_is_over();
        }
        self.passes = 0;
        self.machine_move(self.table.game().turns().len())?;
        self.reply()
    }

    fn game_is_over(&mut self) -> io::Result<()> {
        self.say(words::refusal(IllegalMove::GameOver, self.table.position()))
    }

    pub(super) fn swap(&mut self) -> io::Result<()> {
        let Some(color) = self.table.players.machine() else {
            return self.say("The machine has no side in pass and play. Type go to have it move.");
        };
        if self.table.position().is_over() {
            return self.game_is_over();
        }
        self.table.players = Players::Person(color);
        self.autosave_if_in_play();
        let look = self.look();
        self.notices.push(words::players(&self.table, &look));
        if self.table.is_machines_turn() { self.reply() } else { self.show_latest(&[]) }
    }

    pub(super) fn step(&mut self, to: Option<usize>, otherwise: &str) -> io::Result<()> {
        match to {
            Some(moves) => self.goto(moves),
            None => self.say(otherwise),
        }
    }

    pub(super) fn goto(&mut self, moves: usize) -> io::Result<()> {
        let length = self.table.length();
        if moves > length {
            let has = count(length, "move");
            return self.say(format!("This game has {has}, so goto takes 0 to {length}."));
        }
        self.table.goto(moves);
        self.autosave_if_in_play();
        self.arrive()?;
        self.say_place()
    }

    /// Says how far into its line the game stands.
    fn say_place(&mut self) -> io::Result<()> {
        let mut place = format!("Now at move {} of {}.", self.table.played(), self.table.length());
        if self.table.is_machines_turn() {
            place += " The machine is waiting: type go, or type a move for it.";
        }
        self.say(place)
    }

    pub(super) fn hint(&mut self, moves: usize) -> io::Result<()> {
        let (position, look) = (self.table.position(), self.look());
        if position.is_over() {
            return self.game_is_over();
        }
        // A weak opponent is no reason for weak advice.
        let level = if self.table.level.is_named() { Level::Eclipse } else { self.table.level };
        let query = Query { best: moves, ..self.query(level) };
        let (analysis, _) = self.thinker.analyze(position, &query, &look);
        if !self.settings.screen_reader {
            self.show_latest(&analysis.lines)?;
        }
        self.say(words::hints(&analysis.lines))
    }

    pub(super) fn review(&mut self) -> io::Result<()> {
        if self.table.played() <= self.table.dealt {
            return self.say("There are no moves to review yet.");
        }
        let (look, game) = (self.look(), self.table.game());
        let options =
            ReviewOptions::new(Query { level: None, ..self.limits }).skip(self.table.dealt);
        let (review, _) =
            self.thinker.watched("Ctrl-C stops the review", &look, |engine, stop, _| {
                engine.forget();
                review::analyze(engine, game, &options, stop, |_| {})
            });
        let mut text = Vec::new();
        match self.settings.screen_reader {
            true => report::review::write_summary(&mut text, &review)?,
            false => report::review::write(
                &mut text,
                &review,
                if look.can.unicode { GraphStyle::Blocks } else { GraphStyle::Ascii },
            )?,
        }
        self.say(String::from_utf8_lossy(&text))
    }
}
