//! Whether a side could still win, which decides what overstepping the time limit costs.

use motley_game::Side;

use crate::table::{at, defined, rows};

fn position(pieces: &str) -> String {
    format!("{} w - -", rows(8, &format!("Ke1 ke8 {pieces}")))
}

/// The answers are those of python-chess.
#[test]
fn in_chess_a_side_can_win_if_it_could_mate_with_the_opponents_help() {
    for (pieces, black_can_win) in [
        ("Ra1", false),
        ("Ra1 pa7", true),
        ("Ra1 nb8", true),
        ("Qa1 nb8", false),
        ("Pa2 nb8", true),
        ("Ra1 bc8", false),
        ("Qa1 bc8", false),
        ("Na1 bc8", true),
        ("Bc1 bc8", true),
        ("Bf1 Ra1 bc8", false),
        ("nb8 ng8", true),
    ] {
        assert_eq!(at("chess", &position(pieces)).0.can_win(Side::Black), black_can_win, "{pieces}");
    }
}

#[test]
fn a_lone_king_wins_only_where_the_rules_give_it_a_way() {
    for variant in ["cwda-fide-nutters", "big-fish", "dice", "switches"] {
        assert!(!at(variant, &position("Ra1")).0.can_win(Side::Black), "{variant}");
    }
    // Where kings are captured, one can take the other.
    assert!(at("east-west", &position("Ra1")).0.can_win(Side::Black));
    assert!(at("maharajah", "4m3/8/8/8/8/8/8/R6K w - -").0.can_win(Side::Black));
    for rules in [
        "goal.reach = { with = 'K', on = 'last rank' }",
        "stalemate = 'loss'",
        "check = 'none'\ngoal.capture = 'K'",
    ] {
        assert!(defined(rules, &position("Ra1")).0.can_win(Side::Black), "{rules}");
    }
}
