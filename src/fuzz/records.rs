//! Games in each format. A target's input follows a fixed prefix, which selects the format.

use super::target::Target;
use antumbra_core::record::{self, Format, Reader};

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
            "position":{"moves":[{"t":218,"m":"f5"},{"m":"d6"},{"s":"LOSE:TIMEUP"}]}}"#],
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
];

/// Each error must be safe to show, and each game must survive a round trip through every format.
fn read(prefix: &[u8], rest: &[u8]) -> bool {
    let (bytes, mut has_games) = ([prefix, rest].concat(), false);
    for game in Reader::new(&bytes[..]) {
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
