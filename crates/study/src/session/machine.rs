//! What a session holds. The modules above this one add its rules.

use antumbra_core::board::{Position, Square};
use antumbra_core::book::Book;
use antumbra_core::engine::{Level, Query};
use antumbra_core::game::Game;
use antumbra_core::record::Record;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::event::Event;
use super::start::StartOptions;
use super::state::{GameState, Players};
use super::task::{Task, TaskId};
use crate::lessons::{Lesson, LessonKind, LessonOutput};
use crate::settings::Settings;

/// What a session begins with.
#[derive(Clone, Debug)]
pub struct SessionConfig {
    /// The players, until a command changes them.
    pub players: Players,
    /// How each new game starts.
    pub start: StartOptions,
    /// The limits on every search. A level here overrides that of the settings. Other limits with
    /// no level make it `eclipse`, bounded by them alone.
    pub limits: Query,
    /// The source of the level, and of whether the coach and the scores are on.
    pub settings: Settings,
    /// The step that `adaptive` has reached.
    pub adaptive: Level,
    /// The book that drills ask from.
    pub book: Book,
    /// The seed of the drills' random replies.
    pub seed: u64,
}

/// What the answer to the current task is for.
pub(super) enum Pending {
    /// The machine's move. Its streak of moves began at this turn; `None` for a move on request.
    Move(Option<usize>),
    Hint,
    Scores,
    Coach(Position, Square),
    Why(Position, Square),
    Review,
    Opening(Players),
    Puzzles,
    Lesson,
}

/// A game with a person: its rules of undo, variations, passes, hints, coaching and lessons.
pub struct Session {
    pub(super) state: GameState,
    /// The players of the latest game that was not somebody else's.
    pub(super) own_players: Players,
    pub(super) start: StartOptions,
    pub(super) limits: Query,
    /// Whether the limits were given with no level, and so take the place of `eclipse`.
    pub(super) limits_replace_eclipse: bool,
    pub(super) adaptive: Level,
    pub(super) coach: bool,
    pub(super) eval: bool,
    /// Whether a move in an earlier position starts a variation, or else replaces the game.
    pub(super) branches: bool,
    pub(super) book: Book,
    pub(super) rng: Xoshiro256PlusPlus,
    /// This game as it was last saved.
    pub(super) stored: Option<GameState>,
    /// The automatic passes since a person last moved. So many spoken ones are ignored.
    pub(super) unspoken_passes: usize,
    /// Whether the coach has found fault with a move yet.
    pub(super) has_coached: bool,
    /// Whether undoing the person's last move takes it out of the game, as the coach has offered.
    pub(super) offers_take_back: bool,
    /// Whether the machine waits for the person to answer that offer.
    pub(super) is_paused: bool,
    /// The id of the latest task.
    pub(super) task: TaskId,
    /// What that task is for, unless it has been answered or cancelled.
    pub(super) pending: Option<Pending>,
    pub(super) lesson: Option<(Box<dyn Lesson>, LessonOutput)>,
    /// The events of the command in hand.
    pub(super) events: Vec<Event>,
}

impl Session {
    /// A session at the standard start. Play begins when a game is started or opened.
    pub fn new(config: SessionConfig) -> Session {
        let SessionConfig { players, start, limits, settings, adaptive, book, seed } = config;
        let limits_replace_eclipse = limits.level.is_none() && limits.has_limit();
        let level = limits.level.or(limits_replace_eclipse.then_some(Level::Eclipse));
        let mut state = GameState::new(Game::default(), players, adaptive);
        state.set_level(level.unwrap_or(settings.level), adaptive);
        Session {
            state,
            own_players: players,
            start,
            limits,
            limits_replace_eclipse,
            adaptive,
            coach: settings.coach,
            eval: settings.eval,
            branches: true,
            book,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            stored: None,
            unspoken_passes: 0,
            has_coached: false,
            offers_take_back: false,
            is_paused: false,
            task: TaskId::default(),
            pending: None,
            lesson: None,
            events: Vec::new(),
        }
    }

    /// The game. A lesson never touches it.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// A record's game, ready to be opened, at the present level.
    pub fn import(&self, record: Record) -> GameState {
        self.at_present_level(GameState::from_record(record, self.own_players, self.state.level))
    }

    /// As [`Session::import`], for bare moves that the person gives: they are the person's game.
    pub fn own(&self, game: Game) -> GameState {
        let mut state = GameState::new(game, self.own_players, self.state.level);
        state.is_unrated = state.length() > 0;
        self.at_present_level(state)
    }

    pub(super) fn at_present_level(&self, mut state: GameState) -> GameState {
        state.set_level(self.state.chosen_level(), self.adaptive);
        state
    }

    /// What is on the board: a lesson's question, or else the game.
    pub fn shown(&self) -> GameState {
        match &self.lesson {
            Some((_, out)) => GameState::new(out.board.clone(), Players::Two, self.state.level),
            None => self.state.clone(),
        }
    }

    /// The lesson that is running, if any.
    pub fn lesson(&self) -> Option<LessonKind> {
        self.lesson.as_ref().map(|(lesson, _)| lesson.kind())
    }

    /// Whether the machine or a lesson waits to be told to go on.
    pub fn is_waiting(&self) -> bool {
        self.lesson.as_ref().map_or(self.is_paused, |(_, out)| out.is_waiting)
    }

    /// Whether a task awaits its answer.
    pub fn is_thinking(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn think(&mut self, task: Task, purpose: Pending) {
        self.task = self.task.next();
        self.pending = Some(purpose);
        self.events.push(Event::Think(self.task, task));
    }

    /// Forgets all that hung on the position that was on the board.
    pub(super) fn cancel_task(&mut self) {
        (self.pending, self.is_paused, self.offers_take_back) = (None, false, false);
    }

    /// A search at a level, within the session's limits.
    pub(super) fn query(&self, level: Level) -> Query {
        let is_replaced = self.limits_replace_eclipse && level == Level::Eclipse;
        Query { level: (!is_replaced).then_some(level), ..self.limits }
    }

    /// Has the game stored. A finished one may gain variations and comments, but is never replaced.
    pub(super) fn save(&mut self) {
        let is_replaced = |old: GameState| {
            old.is_finished()
                && (old.main(), old.resigned) != (self.state.main(), self.state.resigned)
        };
        let fork = self.stored.replace(self.state.clone()).is_some_and(is_replaced);
        self.events.push(Event::Save { state: self.state.clone(), fork });
    }

    /// Saves a change other than a move, unless the game has not begun, or is finished and only looked at.
    pub(super) fn save_if_in_play(&mut self) {
        let is_open = |state: &GameState| !state.is_finished() || state.branch_point().is_some();
        let has_begun = self.stored.is_some() || self.state.length() > 0;
        if has_begun && (is_open(&self.state) || self.stored.as_ref().is_some_and(is_open)) {
            self.save();
        }
    }
}
