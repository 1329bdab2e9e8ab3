//! Options, exit statuses and the small commands.

use crate::support::run;

#[test]
fn perft_prints_the_count() {
    assert_eq!(run(&["perft", "9"], "").stdout, "3005288\n");
}

#[test]
fn a_bad_option_is_named_and_exits_with_2() {
    for (option, value) in [
        ("--level", "61"),
        ("--threads", "0"),
        ("--hash", "0"),
        ("--move-time", "nan"),
        ("--nodes", "0"),
        ("--simd", "mmx"),
    ] {
        let refused = run(&["perft", "1", option, value], "");
        assert_eq!(refused.status, Some(2), "{refused:?}");
        assert!(refused.stderr.contains(option), "{refused:?}");
    }
}
