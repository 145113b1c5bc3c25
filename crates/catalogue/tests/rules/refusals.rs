//! Positions that a rule of their game excludes.

use crate::table::refuses;

#[test]
fn a_confined_king_is_never_on_the_ring() {
    refuses("perimeters", "10/5k4/10/10/10/10/10/10/10/K9 w - - 9 9", "a1 cannot stand on the ring");
}

#[test]
fn nobody_moves_in_with_a_king() {
    refuses("infectious", "4k3/8/8/8/8/8/8/4K3 w - - 9 9 guests=e8:L", "guests");
    refuses("foeasis", "8/8/8/8/8/8/8/4k3 w - - 9 9 lodgers=e1:K", "lodgers");
    refuses("foeasis", "4k3/8/8/8/8/8/8/4K2R w K - 9 9 lodgers=e1:n", "lodgers");
}

#[test]
fn a_first_move_has_not_given_check() {
    refuses("double-turns", "4k3/8/8/8/8/8/P7/4R1K1 w - - 9 9 moved=1 next=a2", "cannot have given check");
}

#[test]
fn darts_agree_with_the_last_turn() {
    refuses("darts", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9 darts=d5:3", "cannot just have moved");
    refuses("darts", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 9 white-set=P,P,P,P,N,B,R,QK", "full set");
}

#[test]
fn a_king_that_is_put_back_is_never_lost() {
    refuses("crossing", "8/8/8/8/8/8/8/4K3 w - - 9 9", "Black has no king");
}

#[test]
fn a_stack_that_has_moved_does_not_castle() {
    refuses("sid-stacked", "4k3/8/8/8/8/8/8/4K2T w K - 9 9 heights=h1:6", "cannot castle");
}
