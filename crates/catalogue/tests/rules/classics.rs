//! Chess, Different Armies, Cohen's games and their like.

use motley_game::{Action, Ending, Game, Side};

use crate::table::{at, refuses, start};

#[test]
fn claimed_draws() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    start("chess").play(shuffle).claims(None).play(shuffle).claims(Some(Ending::Repetition));
    at("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80")
        .claims(None)
        .play("a1a2")
        .claims(Some(Ending::FiftyMoves));
    at("chess", "4k3/8/8/8/8/8/8/N3K3 w - -").claims(Some(Ending::DeadMaterial));
    at("chess", "4k3/8/8/8/8/8/8/NN2K3 w - -").claims(None);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    refuses("chess", "P3k3/8/8/8/8/8/8/4K3 w - -", "a8");
    refuses("cwda-fide-fide", "4k3/8/8/8/8/8/8/L3K3 w - -", "no piece of this game");
}

#[test]
fn rights_that_a_position_cannot_have_are_dropped_with_a_note() {
    for (variant, position, note) in [
        ("chess", "4k3/8/8/8/8/8/8/4K3 w K -", "castling right"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e6", "en passant"),
        ("tabiya", "4k3/8/8/8/8/8/8/5K1R w K -", "home squares"),
    ] {
        let game = at(variant, position).0;
        assert!(game.text().contains(" w - - "), "{position}");
        assert!(game.start_notes().concat().contains(note), "{:?}", game.start_notes());
    }
}

#[test]
fn the_clobberers_castle_long_to_the_b_file() {
    let game = at("cwda-clobberers-fide", "r3k2r/8/8/8/8/8/8/L3K2L w KQkq -").forbids("e1c1");
    game.play("e1b1 e8c8").shows("2kr3r/8/8/8/8/8/8/1KL4L");
}

#[test]
fn pawns_promote_to_the_pieces_of_both_armies() {
    at("cwda-rookies-nutters", "4k3/P7/8/8/8/8/8/4K3 w - -").allows("a7a8c a7a8o").forbids("a7a8q a7a8");
}

#[test]
fn a_cannon_checks_only_over_one_screen() {
    at("cohens-error", "4r2k/8/8/8/8/8/3N4/4K3 w - -").in_check(false).forbids("d2e2");
    at("cohens-error", "4r2k/8/8/8/8/8/4N3/4K3 w - -").in_check(true).allows("e2d2").forbids("e2e3");
}

#[test]
fn a_rider_is_blocked_where_it_lands() {
    at("ninerider", "7k/8/8/2n5/8/8/3P4/4K3 w - -").in_check(true).allows("d2d3").forbids("d2d4");
}

#[test]
fn fast_track_pawns_promote_early_only_by_stepping() {
    at("fast-track", "7k/8/3p4/4P3/8/8/8/K7 w - -").allows("e5e6 e5e6n e5e6b e5d6").forbids("e5e6r e5d6n");
}

#[test]
fn a_quickchess_pawn_needs_a_lost_piece() {
    at("quickchess", "4k/P4/5/5/5/RBQKN w - -").forbids("a5a6 a5a6q");
    at("quickchess", "4k/P4/5/5/5/1BQKN w - -").allows("a5a6r").forbids("a5a6q");
}

#[test]
fn east_west_takes_one_move_from_each_half() {
    start("east-west").play("e2e3").forbids("g1f3").play("d1g4 a7a6 h7h6 g4d7 d7e8").ends("1-0");
}

#[test]
fn only_an_arriving_piece_blocks_a_check_across_boards() {
    let position = "4r2k/8/8/8/8/8/R7/4K3|8/8/8/8/8/7R/8/8 w -|- -|-";
    at("rabbit-hole-light", position).allows("Bh3Ae3").forbids("Aa2Be2");
}

#[test]
fn bare_kings_are_not_dead_where_one_can_take_the_other() {
    at("east-west", "8/8/8/3k4/4K3/8/8/8 w - -").claims(None).play("e4d5").ends("1-0");
}

/// White's moves are fixed, so the positions after each are few enough to list them all.
#[test]
fn one_against_everyone_is_won_by_force_without_a_promotion() {
    const PLAN: &str = "d2d4 b1c3 d1d3 e2e4 g1f3 a2a4 a1a3 a3b3 c1g5 e4e5 d3e4 f1e2 e1g1 b3b7 f1a1 a1a3 a3b3 b3b6 h2h4 \
        g2g4 f3h2 e4d5";
    fn after(game: &dyn Game, action: Action) -> Box<dyn Game> {
        let mut next = game.variant().position(&game.text()).unwrap();
        next.push(action);
        next
    }
    fn is_mated(game: &dyn Game) -> bool {
        game.actions().is_empty() && game.final_outcome().winner == Some(Side::White)
    }
    fn mates_within(game: &dyn Game, moves: u32) -> bool {
        let wins = |next: Box<dyn Game>| {
            let is_lost = |&reply: &Action| mates_within(&*after(&*next, reply), moves - 1);
            is_mated(&*next) || moves > 1 && !next.actions().is_empty() && next.actions().iter().all(is_lost)
        };
        game.actions().into_iter().filter(|it| it.promotion().is_none()).any(|it| wins(after(game, it)))
    }
    let mut games = vec![crate::table::start("maharajah").0];
    for text in PLAN.split_whitespace() {
        let mut reached = std::collections::BTreeMap::new();
        for game in games {
            let moved = after(&*game, game.parse(text).unwrap());
            assert!(!moved.actions().is_empty() || is_mated(&*moved), "stalemate in {}", moved.text());
            reached.extend(
                moved.actions().into_iter().map(|reply| after(&*moved, reply)).map(|it| (it.node().key, it)),
            );
        }
        games = reached.into_values().collect();
    }
    assert!(!games.is_empty() && games.iter().all(|game| mates_within(&**game, 2)));
}
