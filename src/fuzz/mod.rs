//! What the fuzzer in `fuzz/` runs: a target for each reader, with inputs to start from.
//!
//! A target panics if its reader does, or if what was read breaks a rule.

mod files;
mod records;
mod target;

pub use target::Target;

use crate::{arena, protocol, terminal};
use antumbra_core::book;
use antumbra_study::proof::{ProofJob, ProofTree};

/// Every target.
pub fn targets() -> impl Iterator<Item = &'static Target> {
    records::TARGETS.iter().chain(TARGETS)
}

const TARGETS: &[Target] = &[
    Target {
        name: "gtp",
        run: protocol::fuzz::gtp,
        seeds: &[
            b"boardsize 8\nclear_board\nkomi 0.5\n1 play b f5 # x\ngenmove w\nundo\nshowboard\n",
            b"time_settings 60 5 1\ntime_left b 9.5 0\nreg_genmove black\nfinal_score\nquit\n",
            b"set_level skill3\nantumbra-hints 2\ngogui-rules_legal_moves\nloadsgf a.sgf 3\n",
            b"set_game Othello\nknown_command undo\nplay w pass\ngogui-rules_final_result\n",
        ],
    },
    Target {
        name: "nboard",
        run: protocol::fuzz::nboard,
        seeds: &[
            b"nboard 2\nset depth 4\nset contempt -1,5\nmove F5/1.5/0.2\nhint 3\ngo\nping 1\n",
            b"set game (;GM[Othello]TI[1:00/2/0:30]TY[8]B[F5//10]W[D6];)\nanalyze\nlearn\nclear\n",
            b"nboard 1\nset game (;GM[Othello]BO[8 --O*-OO---OOOO-*-OOOO-O*-OOOOO***OO**O**-OOOOOO**O**-O-*O--***** *];)\nG7\ngo\n",
        ],
    },
    Target {
        name: "api",
        run: protocol::fuzz::api,
        seeds: &[
            br#"{"id":[1],"op":"move","position":"f5d6","level":"skill3","seed":1,"book":false}"#,
            br#"{"op":"analyze","position":"tiger","best":"all","only":["b3"],"wld":true,"nodes":1e3}"#,
            br#"{"op":"review","game":"1. f5 d6","move_time":0.5,"progress":true}"#,
            br#"{"op":"book"}"#,
        ],
    },
    Target {
        name: "typed",
        run: terminal::fuzz::typed,
        seeds: &[
            b"new white\nf5\nhint 3\ngoto 12\nrow 4\ncolumn d\nset theme classic\ndrill black tiger\n",
            b"level 4\nsave my game.ggf\nresume 2\nhnit\n[Event \"x\"]\n1. f5 d6 *\n(;GM[2]\n;B[f5])\n",
        ],
    },
    Target {
        name: "saves",
        run: |bytes| files::on_disk(bytes, terminal::fuzz::save),
        seeds: &[b"version = 1\nsaved = 1\nperson = \"white\"\nlevel = \"4\"\n\
            start = \"---------------------------OX------XO--------------------------- X\"\n\
            dealt = 2\nmoves = \"f5 d6 c3\"\nundone = \"d3 c4\"",
            b"version = 2\nsaved = 1\nperson = \"black\"\nlevel = \"novice2\"\nadaptive = true\n\
            start = \"---------------------------OX------XO--------------------------- X\"\n\
            tree = \"(;GM[2];B[fe]C[hm](;W[df];B[cc])(;W[ff];B[ef]))\"\nmoves = \"f5 f6\"\nundone = \"e6\""],
    },
    Target {
        name: "progress",
        run: |bytes| files::on_disk(bytes, terminal::fuzz::progress),
        seeds: &[b"version = 1\nadaptive = \"dusk\"\n\
            [puzzles.\"---------------------------OX------XO--------------------------- X\"]\n\
            streak = 1\ndue = \"2026-03-11\"\n"],
    },
    Target {
        name: "settings",
        run: |bytes| files::on_disk(bytes, terminal::fuzz::settings),
        seeds: &[b"version = 1\nlevel = 4\nmarks = 'off'\ntheme = \"classic\"\n[later]\nx = [1.5]\n"],
    },
    Target {
        name: "matches",
        run: |bytes| arena::fuzz::engine(bytes) | files::on_disk(bytes, arena::fuzz::games),
        seeds: &[
            include_bytes!("../../protocol-tests/matches/version-1.ggf"),
            b"nboard,depth=12,name=two,dir=/opt,passes=yes:./engine 'a b'",
        ],
    },
    Target {
        name: "book",
        run: |bytes| book::fuzz::ours(&book::fuzz::with_checksums(bytes)),
        seeds: &[include_bytes!("../../protocol-tests/book/version-1.book")],
    },
    Target {
        name: "packed",
        run: |bytes| book::fuzz::ours(&files::with_checksum(bytes, 0)),
        seeds: &[include_bytes!("../../protocol-tests/book/version-1.packed"), include_bytes!("../../protocol-tests/book/version-2.packed")],
    },
    Target {
        name: "edax",
        run: book::fuzz::foreign,
        seeds: &[b"XADEKOOB\x04\x05\xea\x07\x01\x01\0\0\0\0\x0c\0\0\0\x18\0\0\0\x02\0\0\0\x01\0\0\0\
            \0\0\0\0\x01\0\0\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
            \0\0\xfe\xff\x02\0\x01\x0c\0\x13\xff\x25"],
    },
    Target {
        name: "egaroucid",
        run: book::fuzz::foreign,
        seeds: &[b"DICUORAGE\x03\x02\0\0\0\
            \0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\x01\x15\x02\0\0\0\x82\x7d\xff\
            \0\0\0\x08\0\0\0\0\0\0\0\x10\x38\0\0\0\xff\x15\x01\0\0\0\xff\x2b\x05"],
    },
    Target { name: "checkpoints", run: files::checkpoint, seeds: &[include_bytes!("../../protocol-tests/long_solves/version-1.checkpoint")] },
    Target {
        name: "jobs",
        run: |bytes| {
            let add = |job: ProofJob| {
                let mut tree = ProofTree::new(job.root);
                tree.add(&job).and_then(|()| tree.back_up()).map(|()| tree.proof())
            };
            ProofJob::parse(&String::from_utf8_lossy(bytes)).and_then(add).is_ok()
        },
        seeds: &[br#"{"version":1,"position":"f5","line":"d6 c3","above":0,"result":{"lower":2,"upper":64,"nodes":9,"seconds":0.5}}"#],
    },
    Target { name: "weights", run: files::weights, seeds: &[b"\x01\x00\x10\x7f\x00\x20\x03\x80"] },
    Target {
        name: "positions",
        run: files::positions,
        seeds: &[b"ANTUMBRA-POS\x01\0\0\0\0\0\0\x10\x08\0\0\0\0\0\0\x08\x10\0\0\0\xc0\0\x13\x04\0\0\0\0"],
    },
];

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use antumbra_core::board::testing::seeded;

    /// A seed that was refused would leave the fuzzer outside the reader's first check.
    #[test]
    fn every_seed_is_accepted_and_no_damage_to_one_panics() {
        let mut rng = seeded(9);
        for target in targets() {
            for &seed in target.seeds {
                assert!((target.run)(seed), "{}: {}", target.name, seed.escape_ascii());
                for _ in 0..10 {
                    let mut bytes = seed.to_vec();
                    bytes[rng.random_range(0..seed.len())] = rng.random();
                    (target.run)(&bytes);
                    (target.run)(&bytes[..rng.random_range(0..seed.len())]);
                }
            }
        }
    }
}
