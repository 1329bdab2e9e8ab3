//! One game and its players, with its variations and a place among them.

use std::time::SystemTime;

use antumbra_core::board::{Color, IllegalMove, Move, Position, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::{Game, MoveTree, Turn};
use antumbra_core::record::{self, Ending, Reason, Record};

use super::attribution::{Attribution, is_machine};
use crate::players::{MACHINE, PERSON, UNRATED, machine_level};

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

/// A tree of moves, a place in it, and who plays. Forced passes are made at once, and moves are
/// counted without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    pub(super) tree: MoveTree,
    /// The game itself. Every other line of the tree is a variation.
    pub(super) main: Game,
    /// The line that is being followed, with the moves that can be redone.
    line: Game,
    /// The part of `line` that is on the board.
    game: Game,
    /// How many of the game's first moves were given, as in XOT, and are nobody's choice.
    pub(super) given_moves: usize,
    /// The side that gave up, at the end of the game.
    pub(super) resigned: Option<Color>,
    pub(super) attribution: Option<Attribution>,
    /// Who plays.
    pub players: Players,
    /// The machine's level, which is never [`Level::Adaptive`] itself.
    pub(super) level: Level,
    /// Whether `adaptive` chose that level.
    pub(super) is_adaptive: bool,
    /// Whether the result says nothing of the person's strength against the level.
    pub(super) is_unrated: bool,
    /// The level that the game was played at, if that has been changed since it ended.
    final_level: Option<Level>,
}

/// A line of the tree other than the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// Its moves from the start.
    pub path: Vec<Square>,
    /// How many of them are the game's too.
    pub shared: usize,
}

fn shared(a: &[Square], b: &[Square]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

impl GameState {
    /// The state at the end of `game`.
    pub fn new(mut game: Game, players: Players, level: Level) -> GameState {
        game.pass_if_forced();
        GameState {
            tree: MoveTree::of(&game.path()),
            main: game.clone(),
            line: game.clone(),
            game,
            given_moves: 0,
            resigned: None,
            attribution: None,
            players,
            level,
            is_adaptive: false,
            is_unrated: false,
            final_level: None,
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
        let mut state = GameState::new(record.game.clone(), players, level);
        (state.tree, state.given_moves, state.attribution) =
            (record.whole_tree(), record.given_moves, attribution);
        state.resigned = resigned.filter(|_| !state.is_finished());
        state.is_unrated = !state.is_finished() || record.event.as_deref() == Some(UNRATED);
        if state.is_finished() {
            state.final_level = players.machine().and_then(|color| machine_level(&record, color));
        }
        state
    }

    /// Sets who plays from here on. A game in which the machine has a side is the person's own.
    pub fn set_players(&mut self, players: Players) {
        // A result belongs to those who played for it.
        if players != self.players && self.is_finished() {
            self.keep(self.game.clone());
        }
        self.unrate_if(players != self.players);
        self.players = players;
        self.attribution.take_if(|_| players != Players::Two);
    }

    /// The machine's level.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The level as it was asked for, which may be [`Level::Adaptive`].
    pub fn chosen_level(&self) -> Level {
        if self.is_adaptive { Level::Adaptive } else { self.level }
    }

    /// Sets the level from here on. `adaptive` is the step that [`Level::Adaptive`] has reached.
    pub fn set_level(&mut self, level: Level, adaptive: Level) {
        self.final_level = self.is_finished().then(|| self.recorded_level());
        self.is_adaptive = level == Level::Adaptive;
        let old =
            std::mem::replace(&mut self.level, if self.is_adaptive { adaptive } else { level });
        self.unrate_if(old != self.level);
    }

    /// A change of sides or of level, or a move for the other side, spoils a game for a rating once both have moved.
    pub(super) fn unrate_if(&mut self, is_changed: bool) {
        self.is_unrated |=
            is_changed && !self.is_finished() && self.length() >= self.given_moves + 2;
    }

    pub(super) fn recorded_level(&self) -> Level {
        self.final_level.unwrap_or(self.level)
    }

    /// Whose game it is, if it was played elsewhere.
    pub fn attribution(&self) -> Option<&Attribution> {
        self.attribution.as_ref()
    }

    /// The moves on the board, with their players, dated `time`.
    pub fn to_record(&self, time: SystemTime) -> Record {
        self.record_of(&self.game, time)
    }

    /// As [`GameState::to_record`], but the game itself, if there are variations or comments to go with it.
    pub fn to_annotated_record(&self, time: SystemTime) -> Record {
        self.with_tree(
            self.record_of(if self.is_annotated() { &self.main } else { &self.game }, time),
        )
    }

    /// What the person has played: the game if it is finished, and otherwise the moves on the board.
    pub fn to_played_record(&self, time: SystemTime) -> Record {
        self.with_tree(
            self.record_of(if self.is_finished() { &self.main } else { &self.game }, time),
        )
    }

    /// As [`GameState::to_played_record`], but an unfinished game too, if it is longer than what is on the board.
    pub fn to_longest_record(&self, time: SystemTime) -> Record {
        match self.main.turns().len() > self.game.turns().len() {
            true => self.record_of(&self.main, time),
            false => self.to_played_record(time),
        }
    }

    fn with_tree(&self, mut record: Record) -> Record {
        if self.is_annotated() {
            record.set_tree(self.tree.clone());
        }
        record
    }

    fn record_of(&self, game: &Game, time: SystemTime) -> Record {
        let name = |color| match self.players {
            Players::Person(person) if person == color => PERSON.to_owned(),
            Players::Person(_) => format!("{MACHINE} {}", self.recorded_level()),
            Players::Two => format!("{color}"),
        };
        let mut record = Record::new(game.clone());
        record.players = Color::BOTH.map(|color| Some(name(color)));
        record.date = Some(record::timestamp(time));
        record.given_moves = self.given_moves_of(game);
        let resigner = self.resigned.filter(|_| *game == self.main);
        record.ending = resigner.map(|loser| Ending::win(!loser, Reason::Resignation));
        record.event =
            (self.is_unrated && self.players != Players::Two).then(|| UNRATED.to_owned());
        // What is played after somebody's finished game is not theirs.
        let is_theirs = !self.is_finished() || self.main.turns().starts_with(game.turns());
        if let Some(attribution) = self.attribution.as_ref().filter(|_| is_theirs) {
            attribution.apply(&mut record);
            record.ending = record.ending.or(attribution.ending().filter(|_| *game == self.main));
        }
        record
    }

    /// A line that was changed within the given moves is the players' own.
    pub(super) fn given_moves_of(&self, line: &Game) -> usize {
        let path = line.path();
        let is_changed = shared(&path, &self.main.path()) < self.given_moves.min(path.len());
        if is_changed { 0 } else { self.given_moves }
    }

    /// The moves on the board.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves on the board, and those that can be redone.
    pub fn line(&self) -> &Game {
        &self.line
    }

    /// The game itself, whatever is on the board.
    pub fn main(&self) -> &Game {
        &self.main
    }

    /// Every line, with the comments.
    pub fn tree(&self) -> &MoveTree {
        &self.tree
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

    /// Whether the game has a result. Looking back through it does not unfinish it.
    pub fn is_finished(&self) -> bool {
        self.main.position().is_over()
            || self.resigned.is_some()
            || self.attribution.as_ref().is_some_and(|it| it.ending().is_some())
    }

    /// The side that gave up in the position on the board.
    pub fn resigner(&self) -> Option<Color> {
        self.resigned.filter(|_| self.game == self.main)
    }

    /// Whether play ended in the position on the board.
    pub fn is_over(&self) -> bool {
        self.position().is_over() || self.resigner().is_some()
    }

    /// Whether play goes on, and the machine has the side to move.
    pub fn is_machines_turn(&self) -> bool {
        !self.is_over() && self.players.machine() == Some(self.position().side_to_move())
    }

    /// If the board shows a variation, the number of moves after which it left the game.
    pub fn branch_point(&self) -> Option<usize> {
        Some(shared(&self.game.path(), &self.main.path())).filter(|&moves| moves < self.played())
    }

    /// Whether there is a variation or a comment.
    pub fn is_annotated(&self) -> bool {
        self.tree != MoveTree::of(&self.main.path())
    }

    pub fn variations(&self) -> Vec<Variation> {
        let main = self.main.path();
        let others = self.tree.lines().into_iter().filter(|path| *path != main);
        others.map(|path| Variation { shared: shared(&path, &main), path }).collect()
    }

    /// The comment on the last move on the board; empty if there is none.
    pub fn comment(&self) -> &str {
        self.tree.get(&self.game.path()).map_or("", MoveTree::comment)
    }

    pub(super) fn set_comment(&mut self, text: &str) {
        self.tree.add(&self.game.path()).set_comment(text);
    }

    /// Plays a move. At the end of the game it goes on with that, and anywhere else it follows a
    /// line that has the move, or branches. A variation that ends first becomes the game.
    pub(super) fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let was_at_end = self.game == self.main;
        self.game.play(square.into())?;
        self.game.pass_if_forced();
        let path = self.game.path();
        let rest = self.tree.add(&path).main_line();
        // Playing up to a resignation again takes it back.
        if self.resigner().is_some()
            || (was_at_end || self.position().is_over()) && !self.is_finished()
        {
            self.keep(self.game.clone());
        }
        if self.branch_point().is_none() {
            self.line = self.main.clone();
        } else if !self.line.path().starts_with(&path) {
            self.line = Game::along(self.game.start(), &[path, rest].concat());
        }
        Ok(())
    }

    /// Makes a line the game. The old one stays, as a variation.
    pub(super) fn keep(&mut self, line: Game) {
        self.attribution = self.attribution.clone().filter(|_| !self.is_finished());
        self.is_unrated |= self.is_finished();
        self.tree.promote(&line.path());
        self.given_moves = self.given_moves_of(&line).min(line.squares().count());
        (self.main, self.resigned, self.final_level) = (line, None, None);
    }

    /// Ends the game here, as a loss for the person or, in pass and play, for the side to move.
    pub(super) fn resign(&mut self) {
        self.keep(self.game.clone());
        self.resigned = self.players.person().or(Some(self.position().side_to_move()));
        self.line = self.game.clone();
    }

    /// Shows the position after so many moves of the line, or after all of them.
    pub(super) fn goto(&mut self, moves: usize) {
        self.game = self.line.clone();
        self.game.truncate(self.line.turns_before(moves));
    }

    /// Follows a line, and shows its end.
    pub(super) fn follow(&mut self, path: &[Square]) {
        self.tree.add(path);
        self.line = Game::along(self.game.start(), path);
        self.game = self.line.clone();
    }

    /// Shows the end of the game.
    pub fn return_to_game(&mut self) {
        self.follow(&self.main.path());
    }

    /// Removes the moves that only the line on the board has, and shows the end of the game.
    pub(super) fn drop_variation(&mut self) {
        let own = self.line.path();
        let others =
            self.tree.lines().into_iter().filter(|path| *path != own).chain([self.main.path()]);
        let kept = others.map(|path| shared(&path, &own)).max().unwrap_or(0);
        self.tree.remove(own.get(..=kept).unwrap_or_default());
        self.return_to_game();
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
