//! What must hold for every game and for any bytes.

use std::io::{self, Read};
use std::time::Duration;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::board::{Bitboard, Color, Discs, Eval, Move, Position};
use crate::game::{Game, TimeControl};
use crate::record::{Ending, Note, Reason, parse_ggf, printable};

fn start() -> impl Strategy<Value = Position> {
    let taken = prop_oneof![8 => any::<u64>(), 1 => Just(0), 1 => Just(u64::MAX), 1 => (0..64).prop_map(|at| 1_u64 << at)];
    let colours = prop_oneof![4 => any::<u64>(), 1 => Just(0), 1 => Just(u64::MAX)];
    let set_up = (taken, colours, select(&Color::BOTH)).prop_map(|(taken, black, side)| {
        Position::new(Bitboard(taken & black), Bitboard(taken & !black), side).unwrap()
    });
    prop_oneof![Just(Position::START), set_up]
}

fn game(start: impl Strategy<Value = Position>) -> impl Strategy<Value = Game> {
    (start, vec(any::<Index>(), 0..90)).prop_map(|(start, choices)| {
        let mut game = Game::new(start);
        for choice in choices {
            let squares: Vec<_> = game.position().legal_squares().collect();
            match squares.is_empty() {
                true => drop(game.pass_if_forced()),
                false => game.play((*choice.get(&squares)).into()).unwrap(),
            }
        }
        game
    })
}

/// Pieces of every format's syntax.
const PIECES: [&str; 44] = [
    "(;",
    ";)",
    "(",
    ")",
    ";",
    "[",
    "]",
    "\\",
    "\"",
    "{",
    "}",
    " ",
    ",",
    "GM[2]",
    "GM[Othello]",
    "B[f5]",
    "W[",
    "AB[aa:hh]",
    "BO[8 ",
    "TI[",
    "[Black \"",
    "\"]",
    "[FEN \"",
    "f5",
    "d6",
    "pa",
    "1.",
    "1-0",
    "2",
    "*",
    "#",
    ":",
    "--------",
    "---OX---",
    START,
    "X",
    "moves",
    "{\"position\":",
    "é",
    "）",
    "］",
    "\u{201d}",
    "田",
    "<b>",
];

fn name() -> impl Strategy<Value = Option<String>> {
    option::of(vec(select(&PIECES), 1..6).prop_map(|pieces| pieces.concat().trim().to_owned()))
        .prop_map(|name| name.filter(|name| !name.is_empty()))
}

fn record() -> impl Strategy<Value = Record> {
    let note = (option::of(-256..256), option::of(0..10_000_000_u64)).prop_map(|(eval, time)| {
        Note::new(
            eval.map(|quarters| Eval::from_discs(f64::from(quarters) / 4.0)),
            time.map(Duration::from_micros),
        )
    });
    let reason = option::of(select(&[Reason::Resignation, Reason::Timeout, Reason::Agreement]));
    let ending = (-64..=64, reason)
        .prop_map(|(margin, reason)| Ending { reason, ..Ending::by_margin(Discs::of(margin)) });
    let clock = (1..10_000_u64, 0..3_u64).prop_map(|(main, increment)| {
        TimeControl::new(Duration::from_secs(main), Duration::from_secs(increment))
    });
    let about = (option::of(ending), option::of(clock), option::of(1..3000_u16), any::<bool>());
    (game(start()), [name(), name(), name(), name(), name()], vec(note, 90), about).prop_map(
        |(game, [black, white, event, place, date], notes, (ending, clock, rating, xot))| {
            let mut record = Record::new(Game::new(game.start()));
            for (turn, note) in game.turns().iter().zip(notes) {
                record.game.play(turn.mv).unwrap();
                record.annotate(note);
            }
            record.set_ending(ending);
            Record {
                players: [black, white],
                ratings: [None, rating.map(f64::from)],
                event,
                place,
                date: date.map(|date| format!("on {date}")),
                time_controls: [clock; 2],
                given_moves: if xot { 8 } else { 0 },
                ..record
            }
        },
    )
}

/// What is left of a record in a format, as the manual lists it.
fn held(mut record: Record, format: Format) -> Record {
    let ends_in_pass = record.game.turns().last().is_some_and(|turn| turn.mv == Move::Pass);
    if ends_in_pass && matches!(format, Format::Transcript | Format::Sgf) {
        record.game.undo();
    }
    match format {
        Format::Transcript => Record::new(record.game),
        Format::Obf => Record::new(Game::new(record.game.position())),
        Format::Pgn => Record { notes: Vec::new(), ..record },
        Format::Sgf => {
            let ending = record.ending.map(|ending| match (ending.winner, ending.reason) {
                (Some(winner), Some(reason)) if reason != Reason::Agreement => {
                    Ending::win(winner, reason)
                }
                _ => Ending { reason: None, ..ending },
            });
            let time_controls =
                record.time_controls.map(|clock| clock.filter(|c| c.increment.is_zero()));
            Record { notes: Vec::new(), ending, time_controls, ..record }
        }
        Format::Ggf => {
            let round = |text: Option<String>| {
                Some(
                    text?
                        .replace('[', "(")
                        .replace(']', ")")
                        .replace("(;", "(,")
                        .replace(";)", ",)"),
                )
            };
            let place = round(record.place.take().or(record.event.take()));
            let (players, date) = (record.players.clone().map(round), round(record.date.take()));
            Record { place, players, date, event: None, given_moves: 0, ..record }
        }
    }
}

/// Gives its bytes a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn soup() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![8 => select(&PIECES), 1 => Just("\n")];
    let text = vec(piece, 0..30).prop_map(|pieces| pieces.concat().into_bytes());
    let wthor = vec(0..90_u8, 0..200)
        .prop_map(|rest| [vec![20, 24, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 8], rest].concat());
    let damaged = (record(), select(Format::ALL), vec((any::<Index>(), any::<u8>()), 1..4))
        .prop_map(|(record, format, changes)| {
            let mut bytes = format.text(&record).into_bytes();
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
            bytes
        });
    prop_oneof![4 => text, 1 => vec(any::<u8>(), 0..200), 1 => wthor, 2 => damaged]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn writing_then_reading_is_lossless(records in vec(record(), 1..4), step in 20..400_usize) {
        for &format in Format::ALL {
            let text: String = records.iter().map(|record| format.text(record)).collect();
            let expected: Vec<_> = records.iter().map(|record| Ok(held(record.clone(), format))).collect();
            let read = Reader::new(Trickle(text.as_bytes(), step)).map(|game| game.map_err(|e| e.to_string()));
            prop_assert_eq!(read.collect::<Vec<_>>(), expected, "{}", text);
        }
    }

    #[test]
    fn any_name_stays_text(game in game(start()), name in vec(any::<char>(), 0..12)) {
        let record = Record { players: [Some(String::from_iter(name)), None], ..Record::new(game) };
        for &format in Format::ALL {
            let text = format.text(&record);
            prop_assert!(text.lines().all(|line| printable(line) == line));
            prop_assert_eq!(parse(&text).unwrap().game, held(record.clone(), format).game);
        }
    }

    #[test]
    fn a_mistyped_move_is_never_passed_over(
        game in game(Just(Position::START)),
        place in any::<Index>(),
        slip in select(&["z5", "f9", "f0", "ff", "FF", "5f", "f", "F", "f55", "Fgh5", "l1", "??"]),
        layout in select(&["", " ", "\n", "\n\n", ", "]),
        head in select(&["", "Title\n", "[Black \"a\"]\n", "f5\n\nTitle\n"]),
    ) {
        let mut moves: Vec<_> = game.turns().iter().map(|turn| turn.mv.to_string()).collect();
        prop_assume!(moves.len() > 1);
        *place.get_mut(&mut moves) = slip.to_owned();
        // These two are a mark on the move before, and a word, where they stand so.
        prop_assume!((slip, layout) != ("??", "") && (slip != "Fgh5" || !layout.contains('\n')));
        let text = head.to_owned() + &moves.join(layout);
        prop_assert!(read_all(&text).iter().any(|game| game.starts_with('!')), "{}", text);
    }

    #[test]
    fn any_bytes_give_games_or_errors(inputs in vec(soup(), 8)) {
        for bytes in inputs {
            let games = read_all(&bytes);
            prop_assert!(!games.is_empty() && games.len() <= bytes.len() + 1);
            prop_assert!(games.iter().all(|game| printable(game) == **game));
            if let Ok(record) = parse_ggf(&bytes) {
                prop_assert_eq!(parse_ggf(Format::Ggf.text(&record)).unwrap().game, record.game);
            }
        }
    }
}
