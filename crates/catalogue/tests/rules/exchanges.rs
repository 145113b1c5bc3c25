//! Static exchange evaluation. Each expectation is worked out by hand, with values of 1, 3, 3, 5 and 9 pawns.

use motley_game::PieceType;

use crate::table::{at, rows};

#[track_caller]
fn assert_gains(variant: &str, pieces: &str, text: &str, pawns: i32) {
    let game = at(variant, &format!("{} w - -", rows(8, &format!("Kh1 kh8 {pieces}")))).0;
    let mut values = [0; PieceType::LIMIT];
    for (value, piece_type) in values.iter_mut().zip(game.variant().piece_types()) {
        *value = [1, 3, 3, 5, 9, 1000]["PNBRQK".find(piece_type.letter.letter).unwrap()];
    }
    let reaches = |threshold| game.see_ge(game.parse(text).unwrap(), threshold, &values);
    assert!(reaches(pawns) && !reaches(pawns + 1), "{pieces}: {text}");
}

#[test]
fn each_side_captures_with_its_cheapest_piece_and_may_stop() {
    assert_gains("chess", "Rd1 pd5", "d1d5", 1);
    assert_gains("chess", "Rd1 pd5 pe6", "d1d5", -4);
    assert_gains("chess", "Nc3 Rd1 pd5 qd8", "c3d5", 1);
    assert_gains("chess", "Nc3 Rd1 pd5 qd8 pe6", "c3d5", -2);
    assert_gains("chess", "Nc3 pe6", "c3d5", -3);
}

#[test]
fn a_piece_behind_another_joins_in() {
    assert_gains("chess", "Rd2 pd5 rd8", "d2d5", -4);
    assert_gains("chess", "Rd2 Rd1 pd5 rd8", "d2d5", 1);
}

#[test]
fn a_king_does_not_recapture_on_a_defended_square() {
    assert_gains("chess", "Rg1 pg7", "g1g7", -4);
    assert_gains("chess", "Rg1 Nf5 pg7", "g1g7", 1);
}

#[test]
fn a_promotion_counts() {
    assert_gains("chess", "Pa7", "a7a8q", 8);
    assert_gains("chess", "Pa7 rb8", "a7a8q", -1);
}

#[test]
fn a_cannon_recaptures_only_over_a_screen() {
    assert_gains("cohens-error", "Nd3 pd5 rd8", "d3d5", 1);
    assert_gains("cohens-error", "Nd3 pd5 rd8 pd7", "d3d5", -2);
}

#[test]
fn a_dropped_piece_can_be_taken_like_any_other() {
    let game = at("crazyhouse", &format!("{}[N] w - -", rows(8, "Kh1 kh8 Ra1 pe6 ra8"))).0;
    let values = std::array::from_fn(|index| [1, 3, 3, 5, 9, 1000].get(index).copied().unwrap_or(0));
    let is_safe = |text| game.see_ge(game.parse(text).unwrap(), 0, &values);
    // The rook on a1 guards a4, although a drop's origin reads as a1.
    assert_eq!(["N@d5", "N@d4", "N@a4", "N@b8"].map(is_safe), [false, true, true, false]);
}

#[test]
fn a_direct_check_is_told_without_playing_it() {
    let game = at("crazyhouse", &format!("{}[N] w - -", rows(8, "Kh1 kh8 Ra1 Bc1 pg7 ph7"))).0;
    let checks = game.actions().into_iter().filter(|&action| game.checks_directly(action));
    let mut checks: Vec<String> = checks.map(|action| game.spell(action)).collect();
    checks.sort();
    assert_eq!(checks, ["N@f7", "N@g6", "a1a8"]);
}
