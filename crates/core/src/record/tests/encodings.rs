//! Names in every encoding.

use encoding_rs::{
    EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

use super::*;
use crate::board::Color;

fn black(record: Record) -> String {
    record.player(Color::Black).unwrap().to_owned()
}

fn games_by(name: &str, encoding: &'static Encoding) -> [Vec<u8>; 5] {
    [
        format!("[Black \"{name}\"]\n1. f5 *\n"),
        format!("(;GM[2]PB[{name}];B[f5])\n"),
        ggf(&format!("PB[{name}]"), "B[F5]") + "\n",
        format!("f5\nBlack: {name}\n"),
        format!("black,moves\n{name},f5\n"),
    ]
    .map(|text| encoding.encode(&text).0.into_owned())
}

#[test]
fn the_encoding_is_guessed_from_one_name() {
    for (encoding, names) in [
        (WINDOWS_1252, "Zoë René Søren Müller Muñoz Hélène Loïc Ø Tromsø O’Brien Þór Küçük"),
        (SHIFT_JIS, "望月 山田 鈴木 たろう オセロ 全日本選手権"),
        (WINDOWS_1251, "Иванов"),
        (EUC_KR, "김철수"),
    ] {
        for name in names.split(' ') {
            for bytes in games_by(name, encoding) {
                assert_eq!(black(parse(&bytes).unwrap()), name, "{}", bytes.escape_ascii());
            }
        }
    }
}

#[test]
fn the_encoding_may_be_given_or_declared() {
    for (encoding, name) in [(WINDOWS_1250, "Łukasz"), (GBK, "李娜"), (SHIFT_JIS, "表")] {
        for bytes in games_by(name, encoding) {
            let reader = Reader::new(&bytes[..]).with_encoding(encoding.name().parse().ok());
            assert_eq!(black(reader.only().unwrap()), name);
        }
        let sgf = format!("(;GM[2]CA[{}]\nPB[{name}];B[f5])", encoding.name());
        assert_eq!(black(parse(encoding.encode(&sgf).0).unwrap()), name);
    }
    assert!("klingon".parse::<crate::record::Encoding>().is_err());
}

#[test]
fn joined_files_keep_their_own_encodings_however_late_a_name_comes() {
    let [utf8, latin] = [UTF_8, WINDOWS_1252].map(|it| games_by("Hélène", it)[0].clone());
    let filler = "# filler\n".repeat(20_000).into_bytes();
    let bytes = [&filler[..], &utf8, &latin, &filler, &latin, &utf8].concat();
    assert_eq!(Vec::from_iter(Reader::new(&bytes[..]).flatten().map(black)), ["Hélène"; 4]);
}

#[test]
fn a_line_separator_ends_a_line_but_not_a_name() {
    let json = "{\"players\":[{\"name\":\"a\u{2028}b\"}],\"position\":{\"moves\":[]}}";
    for bytes in games_by("a\u{2028}b", UTF_8).into_iter().take(3).chain([json.into()]) {
        assert_eq!(black(parse(bytes).unwrap()), "a b");
    }
    assert_reads("f5d6\u{2028}c4e3\u{2029}[Black \"a\"]\u{2028}1. d3", &["f5d6", "c4e3", "d3"]);
}
