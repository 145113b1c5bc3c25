//! The largest boards, the most piece types, and armies that want the same letters.

use motley_catalogue::Catalogue;

use crate::table::{Table, defined, rows};

const HUGE: &str =
    "board = '16x16'\ncastling = false\nstart = 'k15/16/16/16/16/16/16/16/16/16/16/16/16/16/16/K15 w - -'";

#[test]
fn pieces_cross_a_board_of_sixteen_by_sixteen() {
    let table = defined(HUGE, &format!("{} w - - 0 1", rows(16, "Ka2 Bp1 Pp15 kb16 na16")));
    // The king has 5 steps, the bishop 14 and a capture, and the pawn 4 promotions.
    assert_eq!(table.0.perft(1), 24);
    table.allows("p1a16 p1b15").play("p15p16q").in_check(true);
}

#[test]
fn a_game_has_up_to_thirty_two_piece_types() {
    let more: String = ('A'..='Z').map(|letter| format!("pieces.'+{letter}'.moves = 'W'\n")).collect();
    let table = defined(
        &format!("{more}pieces.P.promotion = [{{ on = 'last rank', to = 'Q' }}]"),
        "4k3/8/8/8/8/8/+a7/+Z3K3 w - - 0 1",
    );
    assert_eq!(table.0.variant().piece_types().len(), 32);
    table.allows("a1b1").forbids("a1b2").play("a1a2").shows("/+Z7/4K3 b");
}

#[test]
fn each_army_may_use_any_letters() {
    let army = |number: usize| {
        format!("[armies.army{number}]\ntitle = 'Army'\nrank = 'RNBQKBNR'\n")
            + &"RNBQ"
                .chars()
                .map(|letter| format!("pieces.{letter}.moves = 'W({},{})'\n", 1 + number % 4, 2 + number / 4))
                .collect::<String>()
    };
    let (mut catalogue, text) = (Catalogue::built_in().clone(), (0..20).map(army).collect::<String>());
    catalogue.load_text("armies.toml".as_ref(), &format!("format = 1\n{text}")).unwrap();
    // White's pieces leap (1,2) and Black's (1,3), and White's keep their letters.
    let table = Table(catalogue.variant("cwda-army0-army4").unwrap().start()).shows("/RNBQKBNR w");
    table.forbids("a1b4").play("a1b3").allows("a8b5").forbids("a8b6");
}
