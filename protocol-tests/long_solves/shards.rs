//! `--shard` in `solve` and `review`.

use crate::reports::{DRAWN, LATE_PASS, WIPE_OUT, objects};
use crate::support::run;

#[test]
fn the_shards_hold_each_game_and_each_error_once() {
    let games = format!("{DRAWN}\n\nf5a1\n\n{WIPE_OUT}\n\n{LATE_PASS}\n\n{WIPE_OUT}\n");
    for (command, key) in [("solve", "index"), ("review", "game")] {
        let shards = ["1/3", "2/3", "3/3"].map(|shard| {
            let done = run(&[command, "-", "--json", "-l", "1", "--shard", shard], &games);
            let numbers = Vec::from_iter(objects(&done).iter().map(|it| it[key].as_u64().unwrap()));
            (numbers, done.status, done.stderr.contains("a1"))
        });
        let expected =
            [(vec![1, 4], Some(0), false), (vec![5], Some(1), true), (vec![3], Some(0), false)];
        assert_eq!(shards, expected, "{command}");
    }
}
