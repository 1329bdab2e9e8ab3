//! The rules of undo, passes, coaching and drills, with the tests standing in for the engine.

use antumbra_core::board::testing::after;
use antumbra_core::board::{Color, Discs, Eval, IllegalMove, Move, Square, Verdict};
use antumbra_core::book::Book;
use antumbra_core::engine::{Analysis, Engine, Level, Line, Options, Query, Stop};
use antumbra_core::game::Game;
use antumbra_core::record;

use super::*;
use crate::coach::Remark;
use crate::lessons::{LessonEvent, Tone};
use crate::progress::ProgressChange;
use crate::settings::Settings;

const BLACK: Players = Players::Person(Color::Black);
const WHITE: Players = Players::Person(Color::White);
/// Black wins 13-0.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
/// The last move leaves Black no move.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn config(players: Players) -> SessionConfig {
    SessionConfig {
        players,
        start: StartOptions::default(),
        limits: Query::default(),
        settings: Settings::default(),
        adaptive: Level::Novice(2),
        book: Book::built_in(),
        seed: 1,
    }
}

fn game(moves: &str) -> Game {
    antumbra_core::record::parse(moves).map_or_else(|_| Game::default(), |record| record.game)
}

fn open(session: &mut Session, players: Players, moves: &str) -> Vec<Event> {
    session.apply(Command::Open(Box::new(GameState::new(game(moves), players, Level::Dusk))))
}

fn at(players: Players, moves: &str) -> Session {
    let mut session = Session::new(config(players));
    open(&mut session, players, moves);
    session
}

fn play(session: &mut Session, mv: &str) -> Vec<Event> {
    session.apply(Command::Play(mv.parse().unwrap()))
}

fn task(events: &[Event]) -> Option<(TaskId, &Task)> {
    match events.last()? {
        Event::Think(id, task) => Some((*id, task)),
        _ => None,
    }
}

/// Answers the task that `events` end with, as the machine's move.
fn reply(session: &mut Session, events: &[Event], mv: &str) -> Vec<Event> {
    session.apply(Command::Answer(task(events).unwrap().0, Answer::Move(mv.parse().unwrap())))
}

#[track_caller]
fn refusal(events: &[Event]) -> Refusal {
    let [Event::Refused(refusal)] = events else { panic!("{events:?}") };
    *refusal
}

#[test]
fn a_move_is_saved_then_shown_and_then_the_machine_thinks() {
    let mut session = at(BLACK, "");
    let events = play(&mut session, "f5");
    let [Event::Save { state, fork: false }, Event::Moved { .. }, Event::Think(_, asked)] =
        &events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!(state.position(), after("f5"));
    assert!(
        matches!(asked, Task::Move(at, query) if *at == after("f5") && *query == Query::at(Level::Dusk))
    );
    assert!(task(&reply(&mut session, &events, "d6")).is_none());
    assert_eq!(session.state().position(), after("f5d6"));
}

#[test]
fn a_refused_move_or_line_changes_nothing() {
    let mut session = at(Players::Two, "f5");
    let before = session.state().clone();
    let taken = IllegalMove::Taken(Square::D4);
    assert_eq!(refusal(&play(&mut session, "d4")), Refusal::Illegal(taken, after("f5")));
    let events = session.apply(Command::PlayLine(vec![Square::D6, Square::D4]));
    assert_eq!(refusal(&events), Refusal::Illegal(taken, after("f5d6")));
    assert_eq!(*session.state(), before);
}

#[test]
fn undo_and_redo_go_from_one_turn_of_a_person_to_the_next() {
    for (players, stops) in [(BLACK, &[0, 2, 4][..]), (Players::Two, &[0, 1, 2, 3, 4])] {
        let mut session = at(players, "f5d6c3d3");
        for &stop in stops.iter().rev().skip(1) {
            assert!(task(&session.apply(Command::Undo)).is_none());
            assert_eq!(session.state().played(), stop);
        }
        assert_eq!(refusal(&session.apply(Command::Undo)), Refusal::NothingToUndo);
        for &stop in &stops[1..] {
            session.apply(Command::Redo);
            assert_eq!(session.state().played(), stop);
        }
        assert_eq!(refusal(&session.apply(Command::Redo)), Refusal::NothingToRedo);
    }
    assert_eq!(refusal(&at(WHITE, "f5").apply(Command::Undo)), Refusal::NothingToUndo);
}

#[test]
fn the_machine_waits_after_goto_and_a_move_branches() {
    let mut session = at(BLACK, "f5d6c3d3");
    assert_eq!(refusal(&session.apply(Command::Goto(5))), Refusal::PastTheEnd(4));
    assert!(matches!(session.apply(Command::Goto(1)).last(), Some(Event::Navigated(_))));
    let events = session.apply(Command::Open(Box::new(session.state().clone())));
    assert!(matches!(events.last(), Some(Event::Navigated(state)) if state.length() == 4));
    play(&mut session, "f4");
    assert_eq!(*session.state().line(), game("f5f4"));
    assert_eq!(
        (session.state().main(), session.state().branch_point()),
        (&game("f5d6c3d3"), Some(1))
    );
}

#[test]
fn a_pass_is_automatic_and_may_be_spoken_once() {
    let (before, last) = BEFORE_A_PASS.split_at(BEFORE_A_PASS.len() - 2);
    let mut played = at(Players::Two, before);
    play(&mut played, last);
    for mut session in [played, at(Players::Two, BEFORE_A_PASS)] {
        assert_eq!(session.state().last_turns()[1].mv, Move::Pass);
        assert!(play(&mut session, "pass").is_empty());
        let needless = Refusal::Illegal(IllegalMove::NeedlessPass, session.state().position());
        assert_eq!(refusal(&play(&mut session, "pass")), needless);
    }
}

#[test]
fn the_machine_moves_again_when_the_person_must_pass_and_undo_crosses_it_all() {
    let mut session = at(BLACK, "d3c3b3b2f5a3");
    let events = play(&mut session, "a1");
    let events = reply(&mut session, &events, "c1");
    let events = reply(&mut session, &events, "e3");
    let Event::Moved { streak, .. } = &events[1] else { panic!("{events:?}") };
    assert_eq!(Vec::from_iter(streak.iter().map(|turn| turn.mv.to_string())), ["c1", "pass", "e3"]);
    session.apply(Command::Undo);
    assert_eq!(session.state().position(), after("d3c3b3b2f5a3"));
}

#[test]
fn a_stale_answer_is_ignored() {
    let restart = Command::NewGame(None);
    for interruption in [Command::Undo, Command::Goto(1), Command::Swap, restart] {
        let mut session = at(BLACK, "");
        let events = play(&mut session, "f5");
        session.apply(interruption);
        let before = session.state().clone();
        assert!(reply(&mut session, &events, "d6").is_empty());
        assert_eq!(*session.state(), before);
    }

    // Even the same position, reached again, has a task of its own, which is answered only once.
    let mut session = at(BLACK, "");
    let old = play(&mut session, "f5");
    session.apply(Command::Undo);
    let new = play(&mut session, "f5");
    assert!(reply(&mut session, &old, "d6").is_empty());
    reply(&mut session, &new, "f6");
    assert!(reply(&mut session, &new, "e6").is_empty());
    assert_eq!(session.state().position(), after("f5f6"));
}

#[test]
fn nobody_moves_while_the_machine_thinks_and_a_bad_answer_ends_its_task() {
    for answer in [Answer::Move(Square::A1.into()), Answer::Move(Move::Pass), Answer::Opening(None)]
    {
        let mut session = at(BLACK, "");
        let events = play(&mut session, "f5");
        assert_eq!(refusal(&play(&mut session, "d6")), Refusal::Busy);
        session.apply(Command::Answer(task(&events).unwrap().0, answer));
        assert_eq!(session.state().position(), after("f5"));
        assert!(task(&session.apply(Command::Go)).is_some());
    }
}

#[test]
fn a_finished_game_is_never_overwritten() {
    let saves = |events: Vec<Event>| {
        Vec::from_iter(events.into_iter().filter_map(|event| match event {
            Event::Save { fork, .. } => Some(fork),
            _ => None,
        }))
    };
    let mut session = at(Players::Two, WIPE_OUT);
    assert!(saves(session.apply(Command::Goto(1))).is_empty());
    assert_eq!(saves(play(&mut session, "c5")), [false]);
    assert_eq!(*session.state().main(), game(WIPE_OUT));
    assert_eq!(saves(session.apply(Command::Keep)), [true]);
    assert_eq!(saves(session.apply(Command::Undo)), [false]);
    assert!(saves(session.apply(Command::NewGame(None))).is_empty());
    assert!(saves(session.apply(Command::SetLevel(Level::Dawn))).is_empty());
}

#[test]
fn a_saved_game_keeps_its_place_unless_it_is_finished() {
    for (moves, reopens_at) in [("f5d6c3d3", 2), (WIPE_OUT, 9)] {
        let mut session = at(BLACK, moves);
        session.apply(Command::Goto(2));
        let json =
            serde_json::to_string(&SavedGame::new(session.state(), std::time::UNIX_EPOCH)).unwrap();
        let restored = serde_json::from_str::<SavedGame>(&json).unwrap().restore().unwrap();
        session.apply(Command::Goto(reopens_at));
        assert_eq!(restored, *session.state());
    }
}

#[test]
fn given_moves_are_not_reviewed_until_they_are_changed() {
    let start = StartOptions { random: true, ..StartOptions::default() };
    let limits = Query { nodes: Some(100), ..Query::default() };
    let mut session = Session::new(SessionConfig { start, limits, ..config(Players::Two) });
    let id = task(&session.apply(Command::NewGame(None))).unwrap().0;
    session.apply(Command::Answer(id, Answer::Opening(Some(game("f5d6")))));
    assert_eq!(refusal(&session.apply(Command::Review)), Refusal::NothingToReview);
    let engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
    let mut worker = Worker::new(engine, None);
    for (from, mv, numbers) in [(2, "c3", &[3][..]), (1, "f4", &[1, 2])] {
        session.apply(Command::Goto(from));
        play(&mut session, mv);
        let events = session.apply(Command::Review);
        let (id, asked) = task(&events).unwrap();
        let answer = worker.run(asked, &Stop::new(), |_| {});
        let [Event::Review(review)] = &session.apply(Command::Answer(id, answer))[..] else {
            panic!()
        };
        assert_eq!(Vec::from_iter(review.moves.iter().map(|reviewed| reviewed.number)), numbers);
    }
}

#[test]
fn a_hint_is_at_full_strength_unless_the_level_is_a_depth() {
    let mut session = at(BLACK, "");
    for (level, hinted) in [(Level::Dawn, Level::Eclipse), (Level::Depth(3), Level::Depth(3))] {
        session.apply(Command::SetLevel(level));
        let (events, wanted) =
            (session.apply(Command::Hint(2)), Query { best: 2, ..Query::at(hinted) });
        assert!(matches!(task(&events), Some((_, Task::Analyze(_, query))) if *query == wanted));
    }
}

fn variations(session: &Session) -> Vec<String> {
    let moves = |it: Variation| it.path.iter().map(Square::to_string).collect();
    session.state().variations().into_iter().map(moves).collect()
}

#[test]
fn variations_are_left_followed_kept_and_dropped() {
    let mut session = at(Players::Two, "f5d6c3d3");
    let what_if = |session: &mut Session, from, moves: &str| {
        session.apply(Command::Goto(from));
        moves.split(' ').for_each(|mv| _ = play(session, mv));
    };
    what_if(&mut session, 1, "f6 e6 f4");
    what_if(&mut session, 3, "d6");
    assert!(matches!(
        session.apply(Command::Return).last(),
        Some(Event::Returned { left_at: Some(1) })
    ));
    assert_eq!(
        (session.state().game(), variations(&session)),
        (&game("f5d6c3d3"), vec!["f5f6e6f4".into(), "f5f6e6d6".into()])
    );
    assert_eq!(refusal(&session.apply(Command::Keep)), Refusal::NotInVariation);

    what_if(&mut session, 1, "d6");
    assert_eq!((session.state().branch_point(), session.state().length()), (None, 4));
    what_if(&mut session, 1, "f6");
    assert_eq!(*session.state().line(), game("f5f6e6f4"));
    session.apply(Command::Variation(2));
    session.apply(Command::Drop);
    assert_eq!(variations(&session), ["f5f6e6f4"]);
    assert_eq!(refusal(&session.apply(Command::Variation(2))), Refusal::NoSuchVariation(1));
    session.apply(Command::Variation(1));
    session.apply(Command::Keep);
    assert_eq!(
        (session.state().main(), variations(&session)),
        (&game("f5f6e6f4"), vec!["f5d6c3d3".into()])
    );
}

#[test]
fn a_variation_that_ends_first_becomes_the_game() {
    let mut session = at(Players::Two, "d3c5");
    session.apply(Command::Goto(1));
    session.apply(Command::PlayLine(game(WIPE_OUT).path()[1..].to_vec()));
    assert_eq!(
        (session.state().main(), variations(&session)),
        (&game(WIPE_OUT), vec!["d3c5".into()])
    );
}

#[test]
fn any_commands_leave_a_state_that_is_saved_whole() {
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    for seed in 0..30 {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut session = at(Players::Two, ["", WIPE_OUT, BEFORE_A_PASS][seed as usize % 3]);
        for _ in 0..40 {
            let mv =
                session.state().position().legal_moves().choose(&mut rng).unwrap_or(Move::Pass);
            session.apply(match rng.random_range(0..16) {
                0 | 1 => Command::Goto(rng.random_range(0..=session.state().length())),
                2 => Command::Return,
                3 => Command::Keep,
                4 => Command::Drop,
                5 => Command::Variation(rng.random_range(1..4)),
                6 => Command::Comment("a ] \\ } (b)".into()),
                7 => Command::Resign,
                _ => Command::Play(mv),
            });
            let mut state = session.state().clone();
            let restored = SavedGame::new(&state, std::time::UNIX_EPOCH).restore().unwrap();
            if state.is_finished() && state.branch_point().is_none() {
                state.return_to_game();
            }
            assert_eq!(restored, state, "seed {seed}");
        }
    }
}

#[test]
fn a_finished_game_keeps_the_level_that_it_was_played_at() {
    let mut session = at(BLACK, WIPE_OUT);
    session.apply(Command::SetLevel(Level::Eclipse));
    assert_eq!(
        SavedGame::new(session.state(), std::time::UNIX_EPOCH).restore().unwrap().level(),
        Level::Dusk
    );
}

#[test]
fn adaptive_steps_up_after_a_win_and_down_after_a_loss() {
    let mut session = Session::new(config(BLACK));
    session.apply(Command::SetLevel(Level::Adaptive));
    let mut levels = Vec::new();
    for wins in [true, false, false] {
        let mut events = session.apply(Command::NewGame(None));
        for (color, square) in game(WIPE_OUT).squares().filter(|_| wins) {
            let mv = square.to_string();
            events = if color == Color::Black {
                play(&mut session, &mv)
            } else {
                reply(&mut session, &events, &mv)
            };
        }
        let events = if wins { events } else { session.apply(Command::Resign) };
        let Some(&Event::Progress(ProgressChange::Adaptive(next))) = events.last() else {
            panic!("{events:?}")
        };
        levels.push((session.state().level(), next));
    }
    assert_eq!(
        levels,
        [(2, 3), (3, 2), (2, 1)].map(|(now, next)| (Level::Novice(now), Level::Novice(next)))
    );
}

#[test]
fn a_game_is_unrated_once_its_sides_or_its_level_have_changed() {
    let changes = [
        Command::Swap,
        Command::Go,
        Command::SetLevel(Level::Dawn),
        Command::PlayLine(vec![Square::C3, Square::D3]),
    ];
    for (change, is_rated) in
        changes.map(|it| (it, false)).into_iter().chain([(Command::Undo, true)])
    {
        let mut session = at(BLACK, "f5d6");
        session.apply(change);
        let state = SavedGame::new(session.state(), std::time::UNIX_EPOCH).restore().unwrap();
        assert_eq!(state.to_record(std::time::UNIX_EPOCH).event.is_none(), is_rated);
    }
}

#[test]
fn nothing_that_is_played_after_somebodys_finished_game_carries_their_names() {
    let mut session = at(BLACK, "");
    let theirs = record::parse("[Black \"Ann\"]\n[White \"Bo\"]\n1. f5 d6 2. c3 1-0").unwrap();
    session.apply(Command::Open(Box::new(session.import(theirs.clone()))));
    play(&mut session, "d3");
    let state = SavedGame::new(session.state(), std::time::UNIX_EPOCH).restore().unwrap();
    let (game, board) =
        (state.to_annotated_record(std::time::UNIX_EPOCH), state.to_record(std::time::UNIX_EPOCH));
    assert_eq!(
        (game.game, game.players, game.ending),
        (theirs.game, theirs.players, theirs.ending)
    );
    assert_eq!(board.player(Color::Black), Some("Black"));
    session.apply(Command::Resign);
    assert_eq!(session.state().attribution(), None);
}

#[test]
fn without_branching_a_move_after_a_finished_game_starts_a_copy() {
    let mut session = at(Players::Two, WIPE_OUT);
    session.apply(Command::SetBranching(false));
    session.apply(Command::Goto(1));
    assert!(matches!(play(&mut session, "c5")[0], Event::Save { fork: true, .. }));
    assert_eq!(*session.state().main(), game("d3c5"));
}

#[test]
fn a_move_may_be_tried_at_the_end_of_the_game() {
    let mut session = at(BLACK, "f5d6");
    let events = session.apply(Command::Try(Square::C3));
    reply(&mut session, &events, "d3");
    session.apply(Command::Return);
    assert_eq!(
        (session.state().game(), variations(&session)),
        (&game("f5d6"), vec!["f5d6c3d3".into()])
    );
}

#[test]
fn eval_scores_every_move_once_the_person_is_to_move() {
    let is_scoring = |events: &[Event], at: &str| matches!(task(events), Some((_, Task::Analyze(it, query))) if *it == after(at) && query.best == Query::ALL);
    let mut session = at(BLACK, "f5d6");
    assert!(is_scoring(&session.apply(Command::SetEval(true)), "f5d6"));
    let events = play(&mut session, "c3");
    assert!(is_scoring(&reply(&mut session, &events, "d3"), "f5d6c3d3"));
    assert!(is_scoring(&session.apply(Command::Goto(1)), "f5"));
}

/// The events that follow when the coach's search finds that c3 lost `loss` discs against c5.
fn coached(session: &mut Session, loss: i32, stopped: bool) -> Vec<Event> {
    session.apply(Command::SetCoach(true));
    let events = play(session, "c3");
    let Some((id, Task::Analyze(position, _))) = task(&events) else { panic!("{events:?}") };
    assert_eq!(*position, after("f5d6"));
    let lines = [(Square::C5, 0), (Square::C3, -loss)].map(|(square, score)| {
        Line::new(square.into(), Verdict::Proven(Discs::new(score).unwrap()), vec![square.into()])
    });
    let analysis = Analysis::new(lines.to_vec(), lines[0].verdict, 8);
    session.apply(Command::Answer(id, Answer::Analyze { analysis, stopped }))
}

#[test]
fn the_coach_holds_up_the_reply_only_after_a_costly_move() {
    let mut session = at(BLACK, "f5d6");
    let events = coached(&mut session, 6, false);
    let [Event::Coach { remark: Remark::Mistake(it), explains_loss: true }, Event::TakeBackOffered] =
        &events[..]
    else {
        panic!("{events:?}")
    };
    assert_eq!(
        (it.worse.mv, it.better.mv, it.loss()),
        (Square::C3.into(), Square::C5.into(), Eval::whole(6))
    );
    session.apply(Command::StartTutorial);
    session.apply(Command::StopLesson);
    assert!(matches!(task(&session.apply(Command::Next)), Some((_, Task::Move(..)))));
    for (loss, stopped) in [(4, false), (6, true)] {
        assert!(matches!(
            coached(&mut at(BLACK, "f5d6"), loss, stopped)[..],
            [Event::Think(_, Task::Move(..))]
        ));
    }
}

#[test]
fn a_move_that_is_taken_back_leaves_the_game() {
    let mut session = at(BLACK, "f5d6");
    coached(&mut session, 6, false);
    session.apply(Command::Undo);
    assert!(matches!(
        coached(&mut session, 6, false)[0],
        Event::Coach { explains_loss: false, .. }
    ));
    session.apply(Command::Undo);
    session.apply(Command::SetCoach(false));
    play(&mut session, "c5");
    assert_eq!(
        (session.state().main(), variations(&session)),
        (&game("f5d6c5"), vec!["f5d6c3".into()])
    );
}

#[test]
fn the_coach_ignores_a_forced_move_and_one_that_was_taken_back() {
    let coached = |players, position: &str| {
        let mut session = at(players, position);
        session.apply(Command::SetCoach(true));
        session
    };
    let one_move = format!("XO{} X", "-".repeat(62));
    assert_eq!(record::parse(&one_move).unwrap().game.position().legal_squares().len(), 1);
    assert!(task(&play(&mut coached(Players::Two, &one_move), "c1")).is_none());
    assert!(task(&play(&mut coached(Players::Two, ""), "f5")).is_some());

    let mut session = coached(BLACK, "");
    play(&mut session, "f5");
    session.apply(Command::Goto(1));
    let events = session.apply(Command::Go);
    assert!(task(&reply(&mut session, &events, "d6")).is_none());
}

/// A session that is drilling White after f5, in the middle of another game.
fn drilling() -> Session {
    let mut session = at(WHITE, "d3");
    session.apply(Command::StartDrill { color: None, opening: game("f5") });
    session
}

/// Sends a command whose every event must be the drill's, so that none is a save.
fn drill(session: &mut Session, command: Command) -> Vec<LessonEvent> {
    let of_drill = |event| if let Event::Lesson(it) = event { it } else { panic!("{event:?}") };
    session.apply(command).into_iter().map(of_drill).collect()
}

fn answer_rightly(session: &mut Session) -> Vec<LessonEvent> {
    let best = Book::built_in().moves(session.shown().position()).unwrap()[0];
    let events = drill(session, Command::Play(best.mv));
    assert!(matches!(events[0], LessonEvent::Say(Tone::Right, _)));
    events
}

#[test]
fn a_drill_asks_six_questions_and_then_each_miss_until_it_is_right() {
    let mut session = drilling();
    let events = drill(&mut session, Command::Play(Square::F4.into()));
    assert!(matches!(
        events[..],
        [LessonEvent::Say(Tone::Wrong, _), LessonEvent::Board { seen: 1, .. }]
    ));
    for _ in 2..6 {
        assert_eq!(answer_rightly(&mut session).len(), 2);
    }
    let again = LessonEvent::Board { game: game("f5"), seen: 0 };
    assert_eq!(answer_rightly(&mut session)[2], again);
    assert_eq!(drill(&mut session, Command::Hint(1))[2], again);
    assert_eq!(answer_rightly(&mut session)[2], LessonEvent::Waiting { is_worth_a_look: false });
    let events = session.apply(Command::StopLesson);
    assert!(matches!(events[0], Event::Lesson(LessonEvent::Ended { right: 6, asked: 8, .. })));
    assert_eq!(*session.shown().line(), game("d3"));
}

#[test]
fn a_drill_counts_no_illegal_move_and_lets_nothing_touch_the_game() {
    let mut session = drilling();
    assert!(matches!(refusal(&play(&mut session, "a1")), Refusal::Illegal(..)));
    for command in [Command::Undo, Command::Go, Command::Swap, Command::NewGame(None)] {
        assert_eq!(refusal(&session.apply(command)), Refusal::InLesson);
    }
    let events = session.apply(Command::StopLesson);
    assert!(matches!(events[0], Event::Lesson(LessonEvent::Ended { right: 0, asked: 0, .. })));
}

#[test]
fn a_drill_needs_a_book() {
    let mut session = Session::new(SessionConfig { book: Book::default(), ..config(WHITE) });
    let events = session.apply(Command::StartDrill { color: None, opening: game("f5") });
    assert_eq!(refusal(&events), Refusal::NothingToDrill(Color::White));
    assert_eq!(session.lesson(), None);
}
