//! Shell completions and man pages.

use std::fs;

use crate::support::{antumbra, run};

#[test]
fn every_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&["completions", shell], "");
        assert_eq!(script.status, Some(0), "{shell}: {}", script.stderr);
        for word in ["antumbra", "nboard", "all-moves", "move-time"] {
            assert!(script.stdout.contains(word), "{shell} lacks {word}");
        }
    }
    let refused = run(&["completions", "csh"], "");
    assert!(refused.status == Some(2) && refused.stderr.contains("zsh"), "{refused:?}");
}

#[test]
fn every_page_that_the_main_one_names_is_written() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("man").join("man1");
    let written = run(&["man", "--out", folder.to_str().unwrap()], "");
    assert_eq!(written.status, Some(0), "{written:?}");

    let page = |name: &str| fs::read_to_string(folder.join(format!("{name}.1"))).expect(name);
    let main = run(&["man"], "").stdout;
    assert_eq!(main, page("antumbra"));
    let main = main.replace("\\-", "-");
    let named: Vec<_> = main.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert!(named.contains(&"antumbra-solve"), "{named:?}");
    for name in named {
        assert!(page(name).contains(&format!(".TH {name} 1")), "{name}");
    }
    assert!(page("antumbra-book-grow").contains("threads"));
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let refused = run(&["man", "--out", path], "");
    assert!(refused.status == Some(1) && refused.stderr.contains(path), "{refused:?}");
}

#[test]
fn a_reader_that_has_left_is_a_normal_end() {
    for args in [&["completions", "zsh"][..], &["man"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = antumbra(args).stdout(writer).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
    }
}
