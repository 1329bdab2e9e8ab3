//! WTHOR files, built here byte by byte.

use super::*;

pub(super) fn header(games: u32, names: u16) -> Vec<u8> {
    [
        &[20, 24, 3, 11][..],
        &games.to_le_bytes(),
        &names.to_le_bytes(),
        &2024_u16.to_le_bytes(),
        &[8, 0, 58, 0],
    ]
    .concat()
}

/// A game of tournament 0 between players 1 and 2, with 40 discs for Black, and 33 in theory.
pub(super) fn game(moves: &str) -> Vec<u8> {
    let mut bytes = vec![0, 0, 1, 0, 2, 0, 40, 33];
    bytes.extend(moves.as_bytes().chunks(2).map(|at| (at[1] - b'0') * 10 + at[0] - b'a' + 1));
    bytes.resize(68, 0);
    bytes
}

pub(super) fn names(width: usize, names: &[&[u8]]) -> Vec<u8> {
    let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
    header(0, names.len() as u16).into_iter().chain(padded).collect()
}

#[test]
#[cfg(feature = "fs")]
fn names_come_from_the_files_beside_the_games() {
    use std::fs;

    use crate::board::Discs;
    use crate::record::Ending;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("WTH_2024.WTB");
    fs::write(&path, [header(2, 0), game(TIGER), game(WIPE_OUT)].concat()).unwrap();
    fs::write(folder.path().join("wthor.jou"), names(20, &[b"???", b"Doe Jane"])).unwrap();
    fs::write(folder.path().join("OTHER.JOU"), names(20, &[b"no", b"no", b"no"])).unwrap();
    fs::write(folder.path().join("WTH.TRN"), names(26, &[b"Pr\xe9tournoi"])).unwrap();
    let games: Vec<Record> = Reader::open(&path).unwrap().map(Result::unwrap).collect();
    assert_eq!(games[0].players, [Some("Doe Jane".to_owned()), None]);
    assert_eq!(
        (games[0].event.as_deref(), games[0].date.as_deref()),
        (Some("Prétournoi"), Some("2024"))
    );
    assert_eq!(games[0].result(), Some(Ending::by_margin(Discs::of(16))));
    assert_eq!(games[0].perfect_play, Some((58, Discs::of(2))));
    assert_eq!(games[1].result(), Some(Ending::by_margin(Discs::MAX)));
}

#[test]
fn a_bad_game_does_not_stop_the_others() {
    let mut gap = game(TIGER);
    gap[9] = 0;
    let games = read_all([header(3, 0), game("f5a1"), gap, game(TIGER)].concat());
    assert!(games[0].starts_with("! game 1, move 2: White cannot play a1"), "{games:?}");
    assert!(games[1].starts_with("! game 2, move 2: `0` is not a move"), "{games:?}");
    assert_eq!(games[2..], [TIGER]);
}

#[test]
fn the_header_must_count_the_games() {
    for (count, cause) in [(u32::MAX, "cut short after 2"), (1, "goes on after the 1 games")] {
        let games = read_all([header(count, 0), game(TIGER), game(TIGER)].concat());
        assert_eq!(games[0], TIGER);
        assert!(games.last().unwrap().contains(cause), "{games:?}");
    }
    assert_eq!(read_all([header(1, 0), game(TIGER)].concat().repeat(2)), [TIGER; 2]);
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    for (at, byte, cause) in [(12, 10, "10x10"), (13, 1, "puzzles"), (8, 1, "holds names")] {
        let mut bytes = header(0, 0);
        bytes[at] = byte;
        assert!(read_all(bytes)[0].contains(cause), "{cause}");
    }
}

#[test]
fn edax_pads_a_short_game_with_92() {
    let mut padded = game(TIGER);
    padded[8 + 5..].fill(92);
    assert_eq!(read_all([header(1, 0), padded].concat()), [TIGER]);
}
