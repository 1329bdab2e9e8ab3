//! The three formats, sound and damaged.

use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fixtures::{engine, entries, grow};
use crate::board::testing::{after, played, seeded};
use crate::board::{Board, Eval};
use crate::book::entry::BookEntry;
use crate::book::file::BookFile;
use crate::book::graph::BookGraph;
use crate::book::*;

#[test]
fn a_book_is_the_same_loaded_on_disk_and_packed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    let book = grow(&path, "f5", 300, 1);
    let on_disk = BookFile::open(&path, 0).unwrap();
    for entry in entries(&book) {
        assert_eq!(on_disk.find(entry.board).unwrap(), Some(entry));
    }
    assert_eq!(on_disk.find(Board::default()).unwrap(), None);
    assert_eq!(on_disk.find(played(&mut seeded(2), 30).canonical_board()).unwrap(), None);

    let mut bytes = Vec::new();
    MemoryBook::load(&book).unwrap().write_packed(&mut bytes).unwrap();
    assert_eq!(packed::read(&bytes).unwrap(), entries(&book));
    assert!(bytes.len() < 10 * 300, "{}", bytes.len());
    let in_place = packed::PackedBook::new(&bytes[..bytes.len() - 4]).unwrap();
    for entry in entries(&book) {
        assert_eq!(in_place.find(entry.board).unwrap(), Some(entry));
    }
    assert_eq!(in_place.find(Board::default()).unwrap(), None);

    // A wrong fence would hide positions from a probe, even under a right checksum.
    let (mut body, fence) = (bytes[..bytes.len() - 4].to_vec(), entries(&book)[128].board.mover);
    let at = body.windows(8).rposition(|it| it == fence.0.to_le_bytes()).unwrap();
    body[at] ^= 1;
    assert!(packed::PackedBook::new(&body).unwrap().unpack().is_err());

    // Damage to a block of a large book shows when that block is read, and spares the others.
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[100] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    let damaged = BookFile::open(&path, 0).unwrap();
    let error = damaged.find(entries(&book)[0].board).unwrap_err().to_string();
    assert!(error.contains("the block at byte 24 has the wrong checksum"), "{error}");
    assert!(damaged.find(entries(&book)[299].board).unwrap().is_some());
}

/// One small book, sorted and packed.
static SAMPLES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut packed) = (folder.path().join("book"), Vec::new());
    MemoryBook::load(&grow(&path, "f5", 8, 1)).unwrap().write_packed(&mut packed).unwrap();
    [std::fs::read(path).unwrap(), packed]
});

#[test]
fn bytes_give_the_same_book_in_either_format_and_have_no_path() {
    let [sorted, packed] = SAMPLES.each_ref().map(|bytes| Book::from_bytes(bytes).unwrap());
    assert_eq!((entries(&sorted).len(), entries(&sorted)), (8, entries(&packed)));
    assert_eq!((sorted.path(), &*sorted.to_string()), (None, "book in memory"));
    let error = Book::from_bytes(b"text").unwrap_err().to_string();
    assert_eq!(error, "cannot read the book in memory: it is not an Antumbra book");
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let opens = |bytes: &[u8]| Book::from_bytes(bytes).is_ok();
    for sample in &*SAMPLES {
        assert!(opens(sample));
        for at in 0..sample.len() {
            let mut changed = sample.clone();
            changed[at] ^= 1 << (at % 8);
            assert!(!opens(&sample[..at]) && !opens(&changed), "{at}");
        }
    }
}

fn exported(book: &MemoryBook) -> Vec<u8> {
    let mut bytes = Vec::new();
    edax::write(book, &mut engine(), SystemTime::UNIX_EPOCH, &mut bytes).unwrap();
    bytes
}

fn imported(bytes: &[u8]) -> Result<MemoryBook, Error> {
    import(bytes, Some(bytes.len() as u64), Path::new("book.dat")).map(|it| it.book)
}

#[test]
fn an_export_imports_with_its_values_rounded() {
    let folder = tempfile::tempdir().unwrap();
    let book = MemoryBook::load(&grow(&folder.path().join("book"), "f5", 100, 1)).unwrap();
    let again = imported(&exported(&book)).unwrap();
    assert_eq!((again.len(), again.stats().unwrap().outdated), (100, 0));
    for (ours, theirs) in book.entries().iter().zip(again.entries()) {
        let key = |entry: &BookEntry| (entry.board, entry.value.depth());
        assert_eq!(key(ours), key(theirs));
        assert_eq!(ours.value.score().discs().round(), theirs.value.score().discs());
    }
}

#[test]
fn an_export_has_a_leaf_wherever_a_move_leaves_the_book() {
    let value = BookValue::estimate(Eval::whole(3), 2);
    let bare =
        |moves, value| BookEntry { board: after(moves).board(), value, leaf: None }.canonical();
    let book = MemoryBook::new(vec![bare("f5", -value), bare("f5d6", value)]).unwrap();
    assert_eq!(book.stats().unwrap().unsearched.len(), 2);
    let again = imported(&exported(&book)).unwrap();
    let stats = again.stats().unwrap();
    assert_eq!((stats.unsearched.len(), stats.outdated), (0, 0));
    assert_eq!(again.entry(after("f5").board()).unwrap().unwrap().value.score(), -value.score());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Edax's format has no checksum, and ours can be right for the wrong contents.
    #[test]
    fn no_damage_panics_a_reader(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        static EDAX: LazyLock<Vec<u8>> =
            LazyLock::new(|| exported(&MemoryBook::new(packed::read(&SAMPLES[1]).unwrap()).unwrap()));
        let [edax, mut packed] = [&EDAX[..], &SAMPLES[1][..SAMPLES[1].len() - 4]].map(|bytes| {
            let mut bytes = bytes.to_vec();
            for &(at, byte) in &changes {
                let at = at % bytes.len();
                bytes[at] = byte;
            }
            bytes
        });
        packed.extend(crc32fast::hash(&packed).to_le_bytes());
        let unpacked = packed::read(&packed).ok().map(|entries| MemoryBook::new(entries).unwrap());
        for mut book in imported(&edax).into_iter().chain(unpacked) {
            prop_assert!(book.back_up().is_ok());
            prop_assert_eq!(book.stats().unwrap().outdated, 0);
        }
    }
}
