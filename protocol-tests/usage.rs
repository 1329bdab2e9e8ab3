//! Options, exit statuses and the small commands.

use crate::support::run;

#[test]
fn perft_prints_the_count() {
    assert_eq!(run(&["perft", "9"], "").stdout, "3005288\n");
}

#[test]
fn options_go_before_or_after_the_command() {
    let options = ["--no-book", "--level", "dawn", "--seed", "3", "-t", "1"];
    let before = run(&[&options[..], &["gtp"]].concat(), "genmove b\ngenmove w\n");
    let after = run(&[&["gtp"], &options[..]].concat(), "genmove b\ngenmove w\n");
    assert_eq!(before.stdout.matches("= ").count(), 2, "{before:?}");
    assert_eq!(before.stdout, after.stdout);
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

/// A change to the search or the weights changes the signature. A refactor must not.
#[test]
fn bench_names_its_path_and_prints_the_signature_that_the_manual_gives() {
    let printed = run(&["bench"], "").stdout;
    let path = antumbra::board::Simd::default();
    assert_eq!(printed.lines().next(), Some(&*format!("path: {path}")));
    let signature = printed.lines().last().unwrap();
    assert!(signature.starts_with("signature: "), "{printed}");
    let manual = include_str!("../docs/benchmarks.md");
    assert!(manual.lines().any(|line| line == signature), "{signature}");
}

#[test]
fn the_micro_benchmarks_time_each_operation() {
    let printed = run(&["bench", "--micro", "--hash", "1"], "").stdout;
    let times = printed.lines().filter_map(|line| line.strip_suffix(" ns")?.split_once(": "));
    let timed = times.filter(|(_, time)| time.parse::<f64>().unwrap() > 0.0).map(|(name, _)| name);
    let expected = ["flips", "moves", "stability", "evaluation", "table store", "table probe"];
    assert_eq!(Vec::from_iter(timed), expected);
}
