//! Files packed by gzip and zip.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::wthor::{game, header, names};
use super::*;
use crate::board::Color;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes.as_ref()).unwrap();
    packed.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for &(name, contents) in members {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::none()));
        writer.write_all(contents).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn packed_files_give_the_games_of_plain_ones() {
    let wthor = [header(2, 0), game(TIGER), game(WIPE_OUT)].concat();
    let texts = [Format::Transcript, Format::Pgn, Format::Sgf]
        .map(|format| (written(TIGER, format) + &written(WIPE_OUT, format)).into_bytes());
    for plain in texts.iter().chain([&wthor]) {
        assert_eq!(read_all(gzip(plain)), [TIGER, WIPE_OUT]);
        assert_eq!(read_all(zip(&[("GAMES", plain)])), [TIGER, WIPE_OUT]);
    }
    assert_eq!(read_all([gzip("f5d6\n"), gzip("c4\n")].concat()), ["f5d6", "c4"]);
}

#[test]
fn a_zip_of_wthor_has_its_names_wherever_they_lie_in_it() {
    let archive = zip(&[
        ("base/WTH_2024.WTB", &[header(1, 0), game(TIGER)].concat()),
        ("__MACOSX/base/._WTH_2024.WTB", b"\0\x05\x16\x07"),
        ("base/README.TXT", b"The games of 2024.\nEnjoy them."),
        ("base/logo.png", b"\x89PNG\0"),
        ("base/WTHOR.JOU", &names(20, &[b"???", b"North", b"South"])),
        ("base/WTHOR.TRN", &names(26, &[b"Spring Cup"])),
    ]);
    let record = parse(archive).unwrap();
    assert_eq!((line(&record).as_str(), record.player(Color::White)), (TIGER, Some("South")));
    assert_eq!(record.event.as_deref(), Some("Spring Cup"));
}

#[test]
fn a_fault_names_its_member_and_spoils_no_other() {
    let inner = gzip("f5");
    let games = read_all(zip(&[("b.txt", b"f5\nf5a1"), ("a.gz", &inner), ("c.txt", b"c4")]));
    assert!(games[0].starts_with("! a.gz: game 1: this is an archive inside an"), "{games:?}");
    assert!(games[2].starts_with("! b.txt:2: game 3, move 2: White cannot"), "{games:?}");
    assert_eq!([&games[1], &games[3]], ["f5", "c4"]);
}

#[test]
fn damage_and_other_archives_are_refused_by_name() {
    let whole = zip(&[("a.txt", b"f5d6\n")]);
    let mut changed = whole.clone();
    changed[whole.windows(4).position(|it| it == b"f5d6").unwrap() + 2] = b'f';
    let mut tar = vec![0; 1024];
    (tar[0], tar[262]) = (b'a', b' ');
    tar[257..262].copy_from_slice(b"ustar");
    let long = gzip("f5d6\n".repeat(1000));
    for (bytes, cause) in [
        (whole[..whole.len() - 9].to_vec(), "damaged or cut short"),
        (changed, "checksum is wrong"),
        (zip(&[("[Content_Types].xml", b"<a/>")]), "workbook"),
        (zip(&[("notes.txt", b"hello")]), "no game"),
        (gzip(&whole), "an archive inside an archive"),
        (gzip(gzip("f5")), "an archive inside an archive"),
        (gzip(tar), "tar archive"),
        (long[..long.len() - 9].to_vec(), "! "),
        (b"BZh91AY&SY".to_vec(), "not by gzip or zip"),
    ] {
        let games = read_all(bytes);
        assert!(games.iter().any(|game| game.contains(cause)), "{cause}: {:?}", games.last());
    }
}

#[test]
fn an_endless_gzip_stream_is_read_as_it_comes() {
    struct Endless(io::Cursor<Vec<u8>>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    let games = Reader::new(Endless(io::Cursor::new(gzip(written(WIPE_OUT, Format::Transcript)))));
    assert_eq!(games.take(1000).filter(Result::is_ok).count(), 1000);
}
