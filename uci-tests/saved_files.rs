//! Files that editors and other programs have saved again, and files that come through a pipe.

use std::fs;

use crate::harness::{Folder, MOTLEY, fails, run, windows};

fn short_match<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let flags = "depth=1 --engine name=a --engine name=b --games 2 --maxmoves 4".split(' ');
    ["match", "--each", command].into_iter().chain(flags).chain(more.iter().copied()).collect()
}

fn training<'a>(folder: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    let flags = "train quickchess --games 20 --match-games 4 --nodes 50 --folder".split(' ');
    flags.chain([folder]).chain(more.iter().copied()).collect()
}

#[test]
fn pgn_may_have_any_line_ends() {
    let (folder, text) = (Folder::new(), "1. e4 e5 ; a note\n2. Nf3 Nc6 *\n\n% an escape\n1. d4 d5 *\n");
    let replay = |text: &str| run(&["replay", &folder.file("games.pgn", text)]);
    let expected = replay(text);
    assert!(expected.contains("4 actions") && expected.contains("2 of 2"), "{expected}");
    for end in ["\r", "\r\n"] {
        assert_eq!(replay(&text.replace('\n', end)), expected);
        fails(&["replay", &folder.file("bad.pgn", format!("1. e4{end}{end}e4"))], "line 3");
    }
}

#[test]
fn a_record_is_merged_in_any_encoding_but_not_added_to_in_utf_16() {
    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    let path = folder.path("games.pgn");
    run(&short_match(&command, &["--pgn", &path]));
    let (record, standings) = (fs::read_to_string(&path).unwrap(), run(&["merge", &path]));
    let wide: Vec<u8> = windows(&record).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [record.replace('\n', "\r").as_bytes(), &wide] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(run(&["merge", &path]), standings);
    }
    fails(&short_match(&command, &["--pgn", &path, "--resume"]), "UTF-16");
    assert_eq!(fs::read(&path).unwrap(), wide);
}

#[cfg(unix)]
#[test]
fn a_book_from_a_pipe_is_read_from_its_start() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let (folder, command) = (Folder::new(), format!("cmd={MOTLEY}"));
    let (path, position) = (folder.path("games.pgn"), "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 4");
    let flags = short_match(&command, &["--openings", "/dev/stdin", "--pgn", &path]);
    let mut child =
        Command::new(MOTLEY).args(flags).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(position.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(&path).unwrap().contains(position));
}

#[test]
fn training_goes_on_after_an_editor_has_saved_its_files() {
    let folder = Folder::new();
    let (data, curve) = (folder.path("data"), folder.path("data/quickchess.curve"));
    run(&training(&data, &["--rounds", "1"]));
    let first = fs::read_to_string(&curve).unwrap();
    for saved in [windows(&format!("{first}\n \n")), first.trim_end().to_owned()] {
        fs::write(&curve, saved).unwrap();
        run(&training(&data, &["--rounds", "2"]));
        let both = fs::read_to_string(&curve).unwrap();
        assert!(both.starts_with(&first) && both.lines().count() == 2, "{both}");
    }
    fs::write(&curve, format!("My notes\n{first}")).unwrap();
    fails(&training(&data, &["--rounds", "2"]), "round 1");

    let (path, report) = (folder.path("data/quickchess.1.1-of-1.games"), training(&data, &["--report"]));
    let (games, expected) = (fs::read_to_string(&path).unwrap(), run(&report));
    fs::write(&path, windows(&games.replace('\n', " \n"))).unwrap();
    assert_eq!(run(&report).lines().next(), expected.lines().next());
    fs::write(&path, games.replace('\n', "\r")).unwrap();
    assert_eq!(run(&report).lines().next(), expected.lines().next());
}
