//! Positions and actions, and what must hold of any game that a parser hands out.

use std::sync::{Arc, LazyLock, Mutex};

use motley_catalogue::Catalogue;
use motley_game::{Game, Side, Variant, digest};
use motley_record::san;
use motley_search::{Control, Limits, Model, Searcher};

/// So many actions are played from a state that was read.
const STEPS: usize = 6;
const NODES: u64 = 40;

pub(crate) static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
    let catalogue = Catalogue::built_in();
    catalogue.list().map(|about| catalogue.variant(&about.name).unwrap()).collect()
});

/// The game that an input names in its first line, and the other lines. A damaged name stands for some game too.
pub(crate) fn headed(input: &[u8]) -> (&'static Variant, String) {
    let text = String::from_utf8_lossy(input);
    let (name, rest) = text.split_once('\n').unwrap_or((&text, ""));
    let named = VARIANTS.iter().find(|variant| variant.name() == name);
    (named.unwrap_or(&VARIANTS[digest(name) as usize % VARIANTS.len()]), rest.to_owned())
}

pub(crate) fn position(input: &[u8]) -> bool {
    static SEARCHERS: LazyLock<Vec<Mutex<Searcher>>> =
        LazyLock::new(|| VARIANTS.iter().map(|_| Mutex::new(Searcher::new(1, 1).unwrap())).collect());
    let (variant, text) = headed(input);
    let Ok(mut game) = variant.position(&text) else { return false };
    let place = VARIANTS.iter().position(|other| other.is(variant)).unwrap();
    search(&mut SEARCHERS[place].lock().unwrap(), &*game);
    play_on(&mut *game);
    true
}

/// The first line after the name says whether the actions are spelled in full, observed, or in SAN.
pub(crate) fn actions(input: &[u8]) -> bool {
    let (variant, text) = headed(input);
    let (notation, words) = text.split_once('\n').unwrap_or((&text, ""));
    let mut game = variant.start();
    let is_legal = words.split_whitespace().all(|word| match notation {
        "san" => san::read(&*game, word).map(|action| game.push(action)).is_ok(),
        _ => game.play(word).is_ok(),
    });
    if game.viewer().is_none() {
        play_on(&mut *game);
    }
    is_legal
}

/// Each state can be shown, its text reads back as itself, and so does the action that is taken from it.
pub(crate) fn play_on(game: &mut dyn Game) {
    let variant = game.variant().clone();
    for _ in 0..STEPS {
        let (text, actions) = (game.text(), game.actions());
        let reread = variant.position(&text).unwrap_or_else(|error| panic!("{variant:?}: {text}: {error}"));
        assert_eq!((reread.text(), reread.actions().len()), (text.clone(), actions.len()), "{variant:?}");
        assert!(!game.scene_for(Side::Black).to_string().is_empty());
        let Some(&action) = actions.get(digest(&text) as usize % actions.len().max(1)) else { return };
        assert_eq!(game.parse(&game.spell(action)), Ok(action), "{variant:?}: {text}");
        game.push(action);
    }
}

/// A short search by this model, or by the built-in ones.
pub(crate) fn search_afresh(game: &dyn Game, model: Option<Model>) {
    static SEARCHER: LazyLock<Mutex<Searcher>> = LazyLock::new(|| Mutex::new(Searcher::new(1, 1).unwrap()));
    let mut searcher = SEARCHER.lock().unwrap();
    searcher.set_model(model.map(Arc::new));
    search(&mut searcher, game);
}

fn search(searcher: &mut Searcher, game: &dyn Game) {
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    let report = searcher.search(&game.view(), &limits, &Control::new(), &|_| {});
    if !game.node().chance && !game.actions().is_empty() {
        let answer = game.parse(&game.spell(report.lines[0].actions[0]));
        assert!(answer.is_ok(), "{:?}: {}: {answer:?}", game.variant(), game.text());
    }
}
