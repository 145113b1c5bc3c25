//! What the evaluation is told of attacks. Learned weights rest on each count. These were counted on the diagrams.

use motley_catalogue::Catalogue;
use motley_game::{Attacks, Counts, Forces, PieceType, Side};

const SAFE_CHECKS: usize = 10;
const PINS: usize = 11;

/// The counts of a position, in which rooks are of a higher tier than all else, and White has a knight in hand if the text
/// shows a hand. The groups of officers come with their letters.
fn survey(name: &str, text: &str) -> (Attacks, Vec<(char, Counts)>) {
    let variant = Catalogue::built_in().variant(name).unwrap();
    let mut forces = Forces { are_a_burden: variant.rewards_losses(), ..Forces::default() };
    let mut attacks = Attacks::default();
    for (index, info) in variant.piece_types().iter().enumerate() {
        forces.tiers[index] = u8::from(info.letter.to_string() == "R");
        if info.letter.to_string() == "N" && text.contains('[') {
            forces.in_hand[Side::White] |= PieceType::new(index).into();
        }
    }
    variant.position(text).unwrap().survey(&forces, &mut attacks);
    let named = attacks.officers.iter().map(|&(piece, counts)| {
        let letter = variant.piece_type(piece.piece_type()).letter.to_string().chars().next().unwrap();
        (if piece.side() == Side::White { letter } else { letter.to_ascii_lowercase() }, counts)
    });
    (attacks.clone(), named.collect())
}

#[test]
fn a_weak_back_rank() {
    let (attacks, officers) = survey("chess", "6k1/5ppp/8/8/8/8/8/R5K1 w - -");
    assert_eq!(officers, [('R', [12, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0])]);
    // The king can flee to f8 and h8, and is exposed along seven squares. Its pawns guard e6, f6, g6 and h6.
    assert_eq!(attacks.siege[Side::White], [0, 0, 0, 0, 0, 2, 0, 0, 4, 7, 0, 0]);
    assert_eq!(attacks.ground[Side::Black], [3, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 0]);
}

#[test]
fn offers_count_where_pieces_are_a_burden() {
    let offers = survey("antichess", "8/8/8/3p4/7r/8/2P5/R7 w - -").0.offers.unwrap();
    // White's rook has 14 steps, and Black's attacks a4 and h1. The pawn's double step is not looked at.
    assert_eq!(offers[Side::White], [2, 2, 2, 0, 12, 0, 0, 1, 0, 1, 0, 2]);
    // The same two squares serve Black, whose pawn can wait on d4.
    assert_eq!(offers[Side::Black], [2, 2, 2, 0, 12, 0, 0, 1, 0, 1, 0, 2]);
    // The pawn has to step in front of the rook, which already attacks White's other pawn.
    let offers = survey("antichess", "8/8/8/7p/r6P/1P6/8/8 w - -").0.offers.unwrap();
    assert_eq!(offers[Side::White], [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 1, 2]);
    assert_eq!(survey("chess", "4k3/8/8/3p4/7r/8/2P5/R3K3 w - -").0.offers, None);
}

#[test]
fn a_pinned_knight_that_only_its_king_protects() {
    let (attacks, officers) = survey("chess", "4k3/4n3/8/8/7B/8/4R3/4K3 w - -");
    let knight = officers.iter().find(|(letter, _)| *letter == 'n').unwrap().1;
    assert_eq!(knight, [6, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0]);
    let siege = attacks.siege[Side::White];
    // Two besiegers meet on the weak square e7, so the rook can check there safely.
    assert_eq!((&siege[..4], siege[PINS]), (&[2, 1, 1, 1][..], 1));
    assert_eq!(officers.iter().find(|(letter, _)| *letter == 'R').unwrap().1[SAFE_CHECKS], 1);
}

#[test]
fn a_rook_fears_a_bishop_but_not_the_other_way() {
    let (_, officers) = survey("chess", "6k1/8/2r3B1/8/B7/8/8/K7 w - -");
    let attacked: Vec<_> = officers.iter().map(|(letter, counts)| (*letter, counts[8], counts[9])).collect();
    assert_eq!(attacked, [('B', 1, 0), ('r', 1, 1)]);
}

#[test]
fn a_piece_in_hand_checks_from_any_empty_square() {
    // Of e7, f6 and h6, only the first is safe.
    let (_, officers) = survey("crazyhouse", "6k1/5ppp/8/8/8/8/8/6K1[N] w - -");
    assert_eq!(officers, [('N', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0])]);
}

#[test]
fn a_cannon_checks_from_behind_a_screen_and_threatens_to_without_one() {
    let (_, officers) = survey("xiangqi", "4k4/9/9/4p4/9/9/9/C8/9/3K5 w - -");
    assert_eq!(officers[0].1[SAFE_CHECKS], 1);
    let (attacks, _) = survey("xiangqi", "4k4/9/9/9/9/9/9/4C4/9/3K5 w - -");
    assert_eq!(attacks.siege[Side::White][PINS], 1);
}

#[test]
fn a_king_zone_ends_at_the_edge_of_the_board() {
    for (name, text) in [
        ("chess", "3r2k1/8/8/8/8/8/8/1K2R3 b - -"),
        ("xiangqi", "r3k4/9/9/9/4p4/9/9/9/9/4K3R w - -"),
        ("grand", "k4r4/10/10/10/10/10/10/10/10/4R4K b - -"),
    ] {
        let (attacks, _) = survey(name, text);
        // Each rook sweeps its own back rank, which is opposite the enemy king and not next to it.
        let besiegers = Side::BOTH.map(|side| attacks.siege[side][Attacks::BESIEGERS]);
        assert_eq!(besiegers, [0, 0], "{name}");
    }
}
