//! What must hold in every state of every game, tried on seeded random play.

mod invariants;

use motley_rules::Catalogue;
use rayon::prelude::*;

#[test]
fn random_play_keeps_every_invariant() {
    let catalogue = Catalogue::built_in();
    catalogue.list().collect::<Vec<_>>().par_iter().for_each(|about| {
        let variant = catalogue.variant(&about.name).unwrap();
        (0..3).for_each(|seed| invariants::play(&variant, seed, 160));
    });
}

#[test]
fn every_game_has_a_page_a_summary_and_a_credit() {
    for about in Catalogue::built_in().list() {
        assert!(
            about.page.is_some() && !about.summary.is_empty() && !about.inventor.is_empty(),
            "{}",
            about.name
        );
    }
}
