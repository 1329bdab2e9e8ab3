//! Moves and boards as people type, paste and save them.

use super::*;
use crate::board::{Discs, Move, Square};
use crate::record::printable;

#[test]
fn every_spelling_of_a_transcript_is_the_same_game() {
    for text in [
        "F5D6C3D3C4",
        "F5d6C3d3C4                Tiger",
        "f5d6c3d3c4 Parallel, No-FAT",
        "f5d6c3d3c4 虎定石",
        "F5 d6 2. C3 d3 3. C4",
        "1.f5 2.d6 3.c3 4.d3 5.c4",
        "1) f5 d6! 2) c3?! d3 {not e3} 3) c4 *",
        "F5D6C3D3 C4",
        "f5, d6, c3, d3, c4.",
        "f5-d6-c3-d3-c4 # or g4",
        "\"f5d6c3d3c4\",,,",
        "Game 1: f5d6c3d3c4",
        "ｆ５ｄ６　Ｃ３、ｄ３\u{a0}ｃ４\u{200b}",
        "1. f5 d6\n2. c3 d3\n3. c4\n",
        "Move,Black,White\n1,f5,d6\n2,c3,d3\n3,c4,\n",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4",
        "f5d6\nc3d3\nc4",
        "Club night, 2024-03-11\n==========\nRound 2 (Alice99 v Bob77)\n\nf5d6c3d3c4\n\nSent from my phone",
        "第1局\nDay1\nf5d6c3d3c4",
        "Games\n--------\n```text\nf5d6c3d3c4\n```",
    ] {
        assert_reads(text, &[TIGER]);
    }
}

#[test]
fn every_spelling_of_a_pass_is_the_same_game() {
    let omitted = parse(format!("{BEFORE_PASS}a1")).unwrap();
    assert_eq!(omitted.game.turns()[34].mv, Move::Pass);
    for pass in ["pa", "PA", "ps", "PASS", " pass ", " -- ", " \u{2014} "] {
        assert_eq!(parse(format!("{BEFORE_PASS}{pass}a1")).unwrap(), omitted, "{pass}");
    }
}

#[test]
fn lines_are_joined_only_if_they_make_no_sense_apart() {
    assert_reads("f5f6\ne6f4\n", &["f5f6", "e6f4"]);
    assert_reads("f5f6\ne6f4\ng5e7\nc4e3\n\nf5", &["f5f6e6f4g5e7", "c4e3", "f5"]);
    assert_reads("1. f5 f6\n2. e6 f4\n1. f5 d6\n", &["f5f6e6f4", "f5d6"]);
    assert_reads("1. f5d6c3\n2. d3c5\n", &["f5d6c3", "d3c5"]);
}

#[test]
fn every_spelling_of_a_board_is_the_same_position() {
    let squares = &TIGER_BOARD[..64];
    let rows: Vec<&str> = (0..8).map(|row| &squares[row * 8..][..8]).collect();
    let drawn = rows.iter().zip(1..).map(|(row, number)| {
        format!("{number} {} {number}\n", row.replace('-', ".").replace("", " ").trim())
    });
    for text in [
        format!("{squares}O"),
        format!("{squares} O;"),
        format!("{squares} White to move"),
        format!("Problem 1: {TIGER_BOARD}"),
        format!("% a comment with f5\n{TIGER_BOARD}; % and d6\n\n"),
        TIGER_BOARD.to_lowercase(),
        TIGER_BOARD.replace('X', "B").replace('O', "W").replace('-', "."),
        TIGER_BOARD.replace('X', "*"),
        TIGER_BOARD.replace('X', "●").replace('O', "○").replace('-', "ー"),
        TIGER_BOARD.replace("--", "\u{2014}"),
        squares.replace('X', "0").replace('O', "1").replace('-', ".") + " Tiger",
        rows.join(" ") + " O",
        rows.join("\n") + " O",
        format!("Title\n--------\n{}\nO\n", rows.join("\n")),
        format!("  a b c d e f g h\n{}  a b c d e f g h\nWhite to move", String::from_iter(drawn)),
    ] {
        assert_reads(&text, &[TIGER_BOARD]);
    }
    assert_eq!(written(TIGER, Format::Obf), format!("{TIGER_BOARD};\n"));
}

/// The Tiger's board in rows, with its rows and columns in the order given.
fn drawn(rows: &str, columns: &str) -> String {
    let line = |row: char| {
        let square = |column| format!("{column}{row}").parse::<Square>().unwrap();
        let cells = columns.chars().map(|column| &TIGER_BOARD[square(column).index()..][..1]);
        format!("{row} {}\n", Vec::from_iter(cells).join(" "))
    };
    format!("{}\n{}", columns.replace("", " "), String::from_iter(rows.chars().map(line)))
}

#[test]
fn a_diagram_is_read_by_its_labels() {
    let ways = ["12345678", "87654321"]
        .map(|rows| ["abcdefgh", "hgfedcba"].map(|to| drawn(rows, to) + "O\n"));
    assert_reads(&ways.concat().join("\n"), &[TIGER_BOARD; 4]);
}

#[test]
fn a_diagram_may_have_marks_borders_and_a_caption() {
    let plain = drawn("12345678", "abcdefgh");
    for text in [
        format!("{plain}Black (X) 6, White (O) 3; White to move"),
        format!("{plain} X Black (Sol) 6    O White (Luna) 3\nBlack played c4. White to move."),
        plain.replace("3 - - X", "3 - *[X]") + "O to play",
        plain.replace('\n', "\n+---+---+\n") + "White",
    ] {
        assert_reads(&text, &[TIGER_BOARD]);
    }
    let titled = format!("{plain}\nProblem 2, Black to play\n{plain}");
    assert!(read_all(titled)[0].contains("the side to move is missing"));
}

#[test]
fn a_diagram_of_a_finished_game_needs_no_side_to_move() {
    let squares = "X".repeat(8) + &"-".repeat(56);
    let rows = format!("X X X X X X X X\n{}", ". . . . . . . .\n".repeat(7));
    for caption in ["", "Black (X) 8, White (O) 0; game over", "X Black (Sol) 8\nBlack wins."] {
        assert_reads(&format!("{rows}{caption}"), &[&format!("{squares} X")]);
    }
}

#[test]
fn a_spreadsheet_may_part_a_line_into_cells() {
    let obf = format!("{TIGER_BOARD}; F4:+0; B3:-2;\n");
    for text in [
        format!("\"{TIGER_BOARD}\";\" F4:+0\";\" B3:-2\";\"\""),
        format!("{TIGER_BOARD}; F4:+0; B3:-2;;checked"),
    ] {
        assert_eq!(written(&text, Format::Obf), obf);
    }
    assert_reads("\"f5\",\"d6\",\"c3\"\n\"c4\",\"e3\"", &["f5d6c3", "c4e3"]);
    assert_reads(&format!("id,side,board\n1,O,{}", &TIGER_BOARD[..64]), &[TIGER_BOARD]);
}

#[test]
fn any_format_may_follow_pgn_that_has_no_result() {
    let json = r#"{"position":{"moves":[{"m":"f5"}]}}"#.to_owned();
    let others = Format::ALL.iter().map(|&format| written(WIPE_OUT, format));
    for other in others.chain([json]) {
        let games = read_all(format!("[Black \"a\"]\n1. f5 d6\n{other}"));
        assert_eq!(games, ["f5d6", &read_all(&other)[0]]);
    }
}

#[test]
fn moves_may_follow_a_board() {
    for moves in [";F4", " f4", "f4", "; 1. f4"] {
        assert_reads(&format!("{TIGER_BOARD}{moves}"), &[&format!("{TIGER_BOARD} f4")]);
    }
    assert_reads(&format!("{START} X f5d6"), &["f5d6"]);
}

#[test]
fn obf_keeps_its_scores_and_drops_the_filler() {
    let record = parse(format!("{TIGER_BOARD}; F4:+0; b3:-2; --:-127;")).unwrap();
    assert_eq!(
        record.move_scores,
        [(Square::F4.into(), Discs::ZERO), (Square::B3.into(), Discs::of(-2))]
    );
    assert_eq!(Format::Obf.text(&record), format!("{TIGER_BOARD}; F4:+0; B3:-2;\n"));
}

fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        '!'..='~' => char::from_u32(u32::from(c) + 0xfee0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    text.chars().map(widen).collect()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let mut first = parse(format!("{BEFORE_PASS}a1")).unwrap();
    first.players[0] = Some("Zoë".to_owned());
    for format in Format::ALL {
        let text = format.text(&first) + &written(TIGER, *format) + &written(WIPE_OUT, *format);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let read = |bytes: &[u8]| Reader::new(bytes).map(Result::unwrap).collect::<Vec<_>>();
        let expected = read(text.as_bytes());
        assert_eq!(expected.len(), 3);
        let saved: [Vec<u8>; 12] = [
            windows.clone().into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            text.trim_end().into(),
            format!("My games of 2024\n{text}").into(),
            full_width(&text).into(),
            text.replace("GM", "ＧＭ").replace('5', "５").into(),
            text.replace('\n', ",,\n").into(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(read(bytes), expected, "{format}, way {index}");
        }
        for case in [text.to_lowercase(), text.to_uppercase()] {
            assert_eq!(read_all(case), read_all(&text), "{format}");
        }
    }
}

#[test]
fn a_table_is_read_by_its_column_of_moves() {
    for table in [
        "eOthello_game_id,winner,game_moves\n1,1,f5d6\n2,-1,c4e3\n",
        "My export\n\nGame Moves;Winner\nf5d6;1\n;\nc4e3;-1\n;;\n",
        "\"id\", \"moves\", \"note\"\n\"a1b2\", \"f5, d6\", \"two\nlines\"\n\"2\", \"c4 e3\", \"say \"\"hi\"\"\"",
        "id\tmoves\tp1\n\tf5d6\tx\n2\tc4e3\n",
        "id,moves\n1,f5,d6\nid,moves\n2,c4e3",
        "moves,line\n2,f5d6\n2,c4e3",
        "Nummer;Sieger;Züge\n1;1;f5d6\n2;-1;c4e3",
        "1001,1,f5d6\n1002,-1,c4e3",
        "moves\nf5d6\nc4e3",
    ] {
        assert_reads(table, &["f5d6", "c4e3"]);
    }
    let record = parse("Black,White,Date,Moves\n\"Doe, J\",Roe,2024-03-11,f5").unwrap();
    assert_eq!(record.players, ["Doe, J", "Roe"].map(|name| Some(name.to_owned())));
    assert_eq!(record.date.as_deref(), Some("2024-03-11"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    assert_eq!(printable("a\x1b[2J\nb\u{9b}\u{202e}é"), "a\u{fffd}[2J b\u{fffd}\u{fffd}é");
    assert!(!parse("f5 \x1b[2J").unwrap_err().to_string().contains('\x1b'));
}
