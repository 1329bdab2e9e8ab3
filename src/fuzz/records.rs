//! Games in each format. A target's input follows a fixed prefix, which selects the format.

use super::target::Target;
use antumbra_core::record::{self, Format};
use antumbra_study::games;

pub(super) const TARGETS: &[Target] = &[
    Target {
        name: "lines",
        run: |bytes| read(b"", bytes),
        seeds: &[
            b"Title\r\n1. F5 d6\r\n2. C3 d3 1-0\r\n\r\nGame 4: f5, d6, pass  Tiger\n",
            b"\xff\xfef\x005\x00d\x006\x00",
            b"--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X; G7:+32; B2:+28;",
            b"  a b c d e f g h\n1 . . . . . . . .\n2 . . . . . . . .\n3 . . . * . . . .\n\
              4 . . * O X . . .\n5 . . . X O * . .\n6 . . . . * . . .\n7 . . . . . . . .\n\
              8 . . . . . . . .\nBlack to move\n",
            b"+f5-d6: +00 10\nRound: 1\nBlack: \x96\x5d\x8c\x8e\nBlack disks: 40\nNotes:\n",
            b"a b c d e f g h\n1 - - - - - - - -  O to move\n2 --------\n3 --------\n4 ---O*---\n\
              5 ---***-- 5 BLACK: 4\n6 --------\n7 --------\n8 --------\n",
            b"[8 -------- -------- -------- ---O*--- ---***-- -------- -------- -------- O]",
            b"version = 2\nsaved = 1\nperson = \"neither\"\nlevel = \"4\"\nstart = \"f5\"\n\
              resigned = \"white\"\nblack = \"a\"\nmoves = \"f5 d6\"\nundone = \"\"\n",
        ],
    },
    Target {
        name: "ggf",
        run: |bytes| read(b"(;GM[Othello]", bytes),
        seeds: &[b"PC[GGS]DT[2003.12.15_13:24:03.MST]PB[a]PW[b]RB[2197.72]TI[05:00/2/02:00]TY[s8]\
            RE[-12.000:r]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- \
            -------- *]B[d3//0.01]W[c5/-1.5/2];)"],
    },
    Target {
        name: "sgf",
        run: |bytes| read(b"(;GM[2]", bytes),
        seeds: &[b"SZ[8]CA[UTF-8]PB[a\\]]BR[3]TM[60]DT[2024-01-02]RE[W+R]ON[XOT]AB[de][ed]AW[dd:dd][ee]\
            PL[B];B[fe]C[x](;W[d6])(;W[f6]))"],
    },
    Target {
        name: "pgn",
        run: |bytes| read(b"[Event \"", bytes),
        seeds: &[b"x\"]\n[Black \"a\"]\n[BlackElo \"1500\"]\n[Date \"2024.01.02\"]\n[Result \"1-0\"]\n\
            [TimeControl \"300+2\"]\n[Variant \"xot\"]\n\
            [FEN \"8/8/8/3pP3/3Pp3/8/8/8 b\"]\n\n1. f5 {x} d6 (f6 e6) 2. c3 1-0\n"],
    },
    Target {
        name: "json",
        run: |bytes| read(b"{\"", bytes),
        seeds: &[br#"players":[{"name":"a","oldR":1500.5},{"name":"b"}],"created":"2024-01-02T03:04:05Z",
            "position":{"moves":[{"t":218,"m":"f5"},{"m":"d6"},{"s":"LOSE:TIMEUP"}]}}"#,
            br#"black_player":"a","black_discs":30,"white_discs":34,
            "4":{"board_player":34628173824,"board_opponent":68853694464,"player":0,"policy":-1},
            "5":{"board_player":68719476736,"board_opponent":34829500416,"player":1,"policy":26}}"#],
    },
    Target {
        name: "csv",
        run: |bytes| read(b"moves", bytes),
        seeds: &[b",black,white,date,result\nf5d6,\"a, \"\"b\"\"\",c,2024-01-02,1-0\n", b"\tside\nf5\t\n"],
    },
    Target {
        name: "wthor",
        run: |bytes| read(b"\x14\x18", bytes),
        seeds: &[b"\x03\x0b\x01\0\0\0\0\0\xe8\x07\x08\0\x3a\0\0\0\x01\0\x02\0\x28\x21\x38\x40\x21\
            \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
            \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"],
    },
    Target {
        name: "archives",
        run: |bytes| read(b"", bytes),
        seeds: &[
            b"\x1f\x8b\x08\0\0\0\0\0\x02\x03K\x33M\x31\xe3J\x83\x13\0\x8b\xbe\xd5\x3e\x0f\0\0\0",
            b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0\x8b\xbe\xd5\x3e\x09\0\0\0\x0f\0\0\0\x05\0\0\0\
            a\x2etxtK\x33M\x31\xe3J\x83\x13\0PK\x03\x04\x14\0\0\0\0\0\0\0\x21\0\0\0\0\0\0\0\0\
            \0\0\0\0\0\x05\0\0\0a\x2ejouPK\x01\x02\x14\x03\x14\0\0\0\x08\0\0\0\x21\0\x8b\xbe\xd5\
            \x3e\x09\0\0\0\x0f\0\0\0\x05\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\0\0\0a\x2etxtPK\x01\x02\
            \x14\x03\x14\0\0\0\0\0\0\0\x21\0\0\0\0\0\0\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0\0\0\0\0\
            \x80\x01\x2c\0\0\0a\x2ejouPK\x05\x06\0\0\0\0\x02\0\x02\0f\0\0\0O\0\0\0\0\0",
        ],
    },
];

/// Each error must be safe to show, and each game must survive a round trip through every format.
fn read(prefix: &[u8], rest: &[u8]) -> bool {
    let (bytes, mut has_games) = ([prefix, rest].concat(), false);
    for game in games::reader(&bytes[..]).interactive(bytes.len() % 2 == 0) {
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                let text = error.to_string();
                assert_eq!(record::printable(&text), text);
                continue;
            }
        };
        has_games = true;
        let discs = |record: &record::Record| {
            let end = record.game.position();
            antumbra_core::board::Color::BOTH.map(|color| end.discs(color))
        };
        for format in Format::ALL {
            let text = format.text(&game);
            let again = record::parse(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_eq!(discs(&again), discs(&game), "{text}");
        }
    }
    has_games
}
