//! Records as others write them, and as Motley does.

use motley_record::{Heading, Reader, RecordError, Transcript, Writer};
use motley_rules::{Catalogue, Game};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

fn read(text: impl AsRef<[u8]>) -> Result<Vec<Transcript>, RecordError> {
    Reader::new(text.as_ref()).collect()
}

fn play(transcript: &Transcript) -> Result<Box<dyn Game>, RecordError> {
    let catalogue = Catalogue::built_in();
    transcript.play(&transcript.variant(catalogue, &catalogue.variant("chess").unwrap())?, usize::MAX)
}

fn spelled(transcript: &Transcript) -> String {
    let game = play(transcript).unwrap();
    game.rewound().spell_line(game.history()).join(" ")
}

#[test]
fn case_10_pgn_as_other_programs_write_it() {
    let text = "1.e4 {[%emt 0:0:4]} e5 2.Nf3 Nc6 $1 3.Bc4 (3.Bb5 a6 (3...Nf6 4. -- Z0)) 3....Bc5 4.0-0!? *";
    assert_eq!(spelled(&read(text).unwrap()[0]), "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1");
}

#[test]
fn case_7_windows_files_read_like_plain_ones() {
    let text =
        "[Event \"a\"]\n\n1. e4 {two\nlines} e5 ; the rest\n% an escape\n2. d4 1-0\n\n[Event \"b\"]\n1. d4\n";
    let games = read(text).unwrap();
    assert_eq!(games.iter().map(spelled).collect::<Vec<_>>(), ["e2e4 e7e5 d2d4", "d2d4"]);
    assert_eq!(read(format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap(), games);
}

#[test]
fn tags_may_be_latin_1_or_hold_bare_quotes() {
    let games =
        read(b"[White \"R\xe9ti\"][black \"The \"Turk\"\"] [Variant \"Standard\"] 1 e4 1-0 1. c4 *").unwrap();
    assert_eq!((games[0].tag("White"), games[0].tag("Black")), (Some("R\u{e9}ti"), Some("The \"Turk\"")));
    assert_eq!(games.iter().map(spelled).collect::<Vec<_>>(), ["e2e4", "c2c4"]);
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, fault) in [
        ("1. e4\n{ open", "line 2: a comment is never closed"),
        ("\n1. e4 (1. d4", "line 2: a side line"),
        ("1. e4 )", "closes nothing"),
        ("[Event", "a tag should look like"),
        ("[Event \"a\"\n[Site \"b\"]", "line 1: a tag should look like"),
        ("1. e4\ne4", "line 2: 'e4' is not a legal action"),
        ("[MotleyFormat \"2\"] *", "format 1 only"),
        ("[Variant \"zestt\"] *", "nearest name is 'zest'"),
        ("[FEN \"8/8\"] *", "the FEN tag"),
        ("1\0.\0", "UTF-16"),
        (&"(".repeat(5 << 20), "at most"),
    ] {
        let error = read(text).and_then(|games| play(&games[0])).err().unwrap().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn every_game_reads_back_and_names_stay_text() {
    let (mut random, writer) = (rand::rngs::Xoshiro256PlusPlus::seed_from_u64(2), Writer::default());
    let name = "\"] <b>\\ {x} 1-0";
    for about in Catalogue::built_in().list() {
        let mut game = Catalogue::built_in().variant(&about.name).unwrap().start();
        while let Some(&action) = game.actions().choose(&mut random).filter(|_| game.history().len() < 150) {
            game.push(action);
        }
        let remarks = vec![(3, "} e4".to_owned()), (40, "b".to_owned())];
        let heading =
            Heading { players: [name, "b"], result: "*", ending: name, remarks, ..Heading::default() };
        let games = read(writer.write(&*game, &heading)).unwrap();
        assert_eq!((games.len(), games[0].tag("White")), (1, Some(name)));
        assert_eq!(play(&games[0]).unwrap().history(), game.history(), "{}", about.name);
    }
}

#[test]
fn an_asterisk_and_a_glyph_need_no_space() {
    let games = read("1. e4 $1e5*1. d4*").unwrap();
    assert_eq!(games.iter().map(spelled).collect::<Vec<_>>(), ["e2e4 e7e5", "d2d4"]);
}

#[test]
fn a_tag_may_span_lines() {
    let games = read("[\nEvent\n\"a\"\n] [Site\n\"b\"]\n1. e4 *").unwrap();
    assert_eq!((games[0].tag("Event"), games[0].tag("Site")), (Some("a"), Some("b")));
    assert_eq!(spelled(&games[0]), "e2e4");
}

#[test]
fn the_tags_after_the_first_seven_are_sorted() {
    let game = Catalogue::built_in().variant("chess").unwrap().start();
    let heading = Heading { result: "*", tags: vec![("Seed", "1".to_owned())], ..Heading::default() };
    let games = read(Writer::default().write(&*game, &heading)).unwrap();
    let names: Vec<&str> = games[0].tags.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        names.join(" "),
        "Event Site Date Round White Black Result FEN MotleyFormat MotleyVariant Seed SetUp"
    );
}
