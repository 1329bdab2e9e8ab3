//! One game and its players, with the moves that can be redone.

use std::time::SystemTime;

use antumbra_core::board::{Color, IllegalMove, Move, Position, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::{Game, Turn};
use antumbra_core::record::{self, Ending, Reason, Record};

use super::attribution::{Attribution, MACHINE, PERSON, is_machine};

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    /// The person has this colour, and the machine has the other.
    Person(Color),
    /// Pass and play.
    Two,
}

impl Players {
    /// The person's colour, in a game against the machine.
    pub fn person(self) -> Option<Color> {
        match self {
            Players::Person(color) => Some(color),
            Players::Two => None,
        }
    }

    /// The machine's colour, if it has one.
    pub fn machine(self) -> Option<Color> {
        self.person().map(|color| !color)
    }
}

/// A line of moves, a place in it, and who plays. Forced passes are made at once, and moves are counted
/// without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    /// Every move, those that were taken back too.
    line: Game,
    /// The part of `line` that is on the board.
    game: Game,
    /// How many of the line's first moves were given, as in XOT, and are nobody's choice.
    pub(super) given_moves: usize,
    /// The side that gave up, at the end of the line.
    pub(super) resigned: Option<Color>,
    pub(super) attribution: Option<Attribution>,
    /// Who plays.
    pub players: Players,
    /// The machine's level.
    pub level: Level,
}

impl GameState {
    /// The state at the end of `game`.
    pub fn new(mut game: Game, players: Players, level: Level) -> GameState {
        game.pass_if_forced();
        GameState {
            line: game.clone(),
            game,
            given_moves: 0,
            resigned: None,
            attribution: None,
            players,
            level,
        }
    }

    /// A record's game. One between other people keeps their names, and the machine takes no side.
    /// Any other is played by `players`, unless the record says which side the machine had.
    pub(super) fn from_record(record: Record, players: Players, level: Level) -> GameState {
        let attribution = Attribution::of(&record);
        let players = match Color::BOTH.map(|color| is_machine(&record, color)) {
            _ if players == Players::Two || attribution.is_some() => Players::Two,
            [true, false] => Players::Person(Color::White),
            [false, true] => Players::Person(Color::Black),
            _ => players,
        };
        // A game that was given up elsewhere can be played on, to see how it might have ended.
        let was_played_here = attribution.is_none() && record.players.iter().all(Option::is_some);
        let resigned = (record.ending)
            .filter(|ending| was_played_here && ending.reason == Some(Reason::Resignation))
            .and_then(|ending| Some(!ending.winner?));
        let mut state = GameState::new(record.game, players, level);
        (state.given_moves, state.attribution) = (record.given_moves, attribution);
        state.resigned = resigned.filter(|_| !state.is_finished());
        state
    }

    /// Sets who plays from here on. A game in which the machine has a side is the person's own.
    pub fn set_players(&mut self, players: Players) {
        self.players = players;
        self.attribution.take_if(|_| players != Players::Two);
    }

    /// Whose game it is, if it was played elsewhere.
    pub fn attribution(&self) -> Option<&Attribution> {
        self.attribution.as_ref()
    }

    /// The game on the board, with its players, dated `time`.
    pub fn to_record(&self, time: SystemTime) -> Record {
        let name = |color| match self.players {
            Players::Person(person) if person == color => PERSON.to_owned(),
            Players::Person(_) => format!("{MACHINE} {}", self.level),
            Players::Two => format!("{color}"),
        };
        let mut record = Record::new(self.game.clone());
        record.players = Color::BOTH.map(|color| Some(name(color)));
        record.date = Some(record::timestamp(time));
        record.given_moves = self.given_moves;
        record.ending = self.resigner().map(|loser| Ending::win(!loser, Reason::Resignation));
        if let Some(attribution) = &self.attribution {
            attribution.apply(&mut record);
        }
        record
    }

    /// The moves on the board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game with the moves that can be redone.
    pub fn line(&self) -> &Game {
        &self.line
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// The number of moves on the board.
    pub fn played(&self) -> usize {
        self.game.squares().count()
    }

    /// The number of moves, with those that can be redone.
    pub fn length(&self) -> usize {
        self.line.squares().count()
    }

    /// The last move that placed a disc, and the pass after it if there was one.
    pub fn last_turns(&self) -> &[Turn] {
        let turns = self.game.turns();
        &turns[turns.iter().rposition(|turn| turn.mv != Move::Pass).unwrap_or(0)..]
    }

    /// Whether the game was played out or given up. Looking back through it does not unfinish it.
    pub fn is_finished(&self) -> bool {
        self.line.position().is_over() || self.resigned.is_some()
    }

    /// The side that gave up in the position on the board.
    pub fn resigner(&self) -> Option<Color> {
        self.resigned.filter(|_| self.game == self.line)
    }

    /// Whether the game ended in the position on the board.
    pub fn is_over(&self) -> bool {
        self.position().is_over() || self.resigner().is_some()
    }

    /// Whether the game goes on, and the machine has the side to move.
    pub fn is_machines_turn(&self) -> bool {
        !self.is_over() && self.players.machine() == Some(self.position().side_to_move())
    }

    /// Plays a move, in place of any that could have been redone.
    pub(super) fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.game.play(square.into())?;
        self.game.pass_if_forced();
        // A line that was changed within its given moves is the players' own.
        if self.played() <= self.given_moves {
            self.given_moves = 0;
        }
        (self.line, self.resigned) = (self.game.clone(), None);
        Ok(())
    }

    /// Ends the game here, as a loss for the person or, in pass and play, for the side to move.
    pub(super) fn resign(&mut self) {
        self.resigned = self.players.person().or(Some(self.position().side_to_move()));
        self.given_moves = self.given_moves.min(self.played());
        self.line = self.game.clone();
    }

    /// Shows the position after so many moves of the line, or after all of them.
    pub(super) fn goto(&mut self, moves: usize) {
        self.game = self.line.clone();
        self.game.truncate(self.line.turns_before(moves));
    }

    /// Where `undo` leads: to just before a person's last move.
    pub fn undo_target(&self) -> Option<usize> {
        self.persons_moves().filter(|&moves| moves < self.played()).last()
    }

    /// Where `redo` leads: to a person's next turn, or the end of the line.
    pub fn redo_target(&self) -> Option<usize> {
        self.persons_moves().chain([self.length()]).find(|&moves| moves > self.played())
    }

    /// For each move of a person's, the number of moves before it.
    fn persons_moves(&self) -> impl Iterator<Item = usize> {
        let by_person =
            |(moves, (color, _))| (self.players.machine() != Some(color)).then_some(moves);
        self.line.squares().enumerate().filter_map(by_person)
    }
}
