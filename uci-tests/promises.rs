//! What has been released keeps working: the names that programs use, and the files that users have stored.
//!
//! The files in `samples` were written by earlier releases. Add to them, but never change one.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::{Folder, MOTLEY, field, pipe, run};

const NAMES: &str = include_str!("samples/names.txt");

fn sample(name: &str) -> String {
    format!("{}/../../uci-tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Every flag that a command's help lists or calls an alias, and every key that it explains.
fn flags(command: &str) -> Vec<String> {
    let help = run(&[command, "-h"]);
    let words = help.split(|c: char| c.is_whitespace() || ",:[]`".contains(c));
    let is_flag = |word: &&str| word.starts_with("--") != (word.starts_with('-') && word.len() == 2);
    let keys = words.clone().filter_map(|word| Some(&word[..=word.find('=')?]));
    let keys = keys.filter(|key| key.starts_with(char::is_lowercase));
    words
        .filter(is_flag)
        .chain(keys)
        .map(|word| format!("flag {command} {}", word.trim_end_matches('.')))
        .collect()
}

#[test]
fn the_public_names_are_those_on_the_list() {
    let mut found: BTreeSet<String> =
        run(&["variants", "--names"]).lines().map(|it| format!("variant {it}")).collect();
    let help = run(&["-h"]);
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    for command in commands.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help") {
        found.extend(flags(command));
    }
    for line in pipe("uci").into_iter().chain(pipe("xboard\nprotover 2")) {
        let uci = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
        let xboard = line.strip_prefix("feature option=\"").and_then(|rest| rest.split_once(" -"));
        found.extend(
            uci.map(|(name, _)| format!("uci {name}")).or(xboard.map(|(name, _)| format!("xboard {name}"))),
        );
    }
    let listed: BTreeSet<String> =
        NAMES.lines().filter(|it| !it.starts_with("route ")).map(String::from).collect();
    let [lost, new] = [listed.difference(&found), found.difference(&listed)].map(Vec::from_iter);
    assert!(lost.is_empty(), "these have been released, and must stay: {lost:#?}");
    assert!(new.is_empty(), "add these to samples/names.txt, if they are to stay for good: {new:#?}");
}

#[test]
fn the_listed_routes_are_served() {
    let folder = Folder::new();
    let flags = ["serve", "--port", "0", "--no-open", "--folder", &folder.path("")];
    let mut server = Command::new(MOTLEY).args(flags).stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split("http://").nth(1).unwrap().split(' ').next().unwrap();
    // A route that is there may still refuse an empty body, or a game's name.
    let is_served = |route: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "{route} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        ["200", "400", "415"].contains(&&reply[9..12])
    };
    let routes = NAMES.lines().filter_map(|line| line.strip_prefix("route "));
    let lost: Vec<&str> = routes.chain(["GET /api/none"]).filter(|route| !is_served(route)).collect();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert_eq!(lost, ["GET /api/none"]);
}

#[test]
fn stored_definitions_and_suites_open() {
    assert!(run(&["check", &sample("definitions.toml")]).contains("It defines rifle-juice."));
    assert_eq!(run(&["perft", "--suite", &sample("suite.epd")]), "4 passed, 0 failed\n");
}

#[test]
fn a_stored_record_of_each_game_replays() {
    assert!(run(&["replay", &sample("every-game.pgn")]).ends_with("107 of 107 games are in order\n"));
}

#[test]
fn a_stored_sitting_goes_on() {
    let (folder, flags) = (Folder::new(), ["play", "--load", &sample("sitting.pgn")]);
    let typed = fs::File::open(folder.file("typed", format!("save {}\n", folder.path("again.pgn")))).unwrap();
    assert!(Command::new(MOTLEY).args(flags).stdin(typed).output().unwrap().status.success());
    let record = fs::read_to_string(folder.path("again.pgn")).unwrap();
    assert!(record.contains("[MotleyPlayers \"person 2\"]") && record.contains("1. e4 Nc6"), "{record}");
}

#[test]
fn a_stored_match_resumes() {
    let (folder, stored) = (Folder::new(), include_str!("samples/match.pgn"));
    let flags =
        "match --variant zest,dice --games 6 --each cmd=motley nodes=30 --engine name=a --engine name=b";
    let mut command = Command::new(MOTLEY);
    command.args(flags.split(' ')).args([
        "--maxmoves",
        "5",
        "--resume",
        "--pgn",
        &folder.file("match.pgn", stored),
    ]);
    let output = command.env("PATH", Path::new(MOTLEY).parent().unwrap()).output().unwrap();
    let record = fs::read_to_string(folder.path("match.pgn")).unwrap();
    assert!(record.starts_with(stored) && record.matches("[Event ").count() == 6, "{output:?}");
}

#[test]
fn stored_self_play_games_are_counted() {
    let report = run(&["train", "quickchess", "--report", "--folder", &sample("")]);
    assert!(report.contains("in 12 games"), "{report}");
    let report = run(&[
        "train",
        "rifle-juice",
        "--variants",
        &sample("definitions.toml"),
        "--report",
        "--folder",
        &sample(""),
    ]);
    assert!(report.contains("in 12 games"), "{report}");
}

#[test]
fn stored_weights_of_each_format_are_used() {
    for game in ["zest", "quickchess", "rifle-juice"] {
        let scores = |weights: &str| {
            let script = format!(
                "setoption name VariantPath value {}\nsetoption name EvalFile value {weights}\n\
                 setoption name Game value {game}\ngo depth 3",
                sample("definitions.toml")
            );
            let lines = pipe(script).into_iter().filter(|line| line.contains(" score cp "));
            lines.map(|line| field(&line, "cp").to_owned()).collect::<Vec<_>>()
        };
        let (stored, built_in) = (scores(&sample(&format!("{game}.weights"))), scores("<empty>"));
        assert!(stored.len() == built_in.len() && stored != built_in, "{game}: {stored:?}");
    }
}

/// Stored weights and self-play games hold these hashes, so rewriting a built-in definition must not change its own.
#[test]
fn the_hash_of_each_built_in_definition_stays_the_same() {
    let listed: BTreeSet<&str> = include_str!("samples/definition-hashes.txt").lines().collect();
    let line = |name: &str| {
        format!(
            "{name} {:016x}",
            motley_catalogue::Catalogue::built_in().variant(name).unwrap().definition_hash()
        )
    };
    let unlisted: Vec<String> =
        run(&["variants", "--names"]).lines().map(line).filter(|it| !listed.contains(it.as_str())).collect();
    assert!(unlisted.is_empty(), "only a new game may add its line to the list:\n{}", unlisted.join("\n"));
}
