//! Endgame theory for which no table is at hand: fortresses, two leapers that cannot mate, and the right corner for a
//! mate with a colour-bound piece.

use motley_game::{Change, Grid, PieceType, PieceTypes, Side, Square, Variant};

/// Two pieces with less force than this are not trusted to mate, and one with more than the second needs no corner.
const LEAST_PAIR: i32 = 550;
const MOST_MINOR: i32 = 400;
/// What such a mate is worth at least, and what is added for each diagonal toward the corner, and each step between
/// the kings that has been saved.
const PAIR_WINS: i32 = 400;
const CORNERING: i32 = 90;
const CLOSING_IN: i32 = 10;
/// A fortress keeps one part in so many of the lead, so that the stronger side still tries.
const FORTRESS_DIVISOR: i32 = 64;

/// A file, and a rank as the stronger side counts them.
type Point = (i32, i32);

/// What theory needs to know of a game's pieces.
pub(crate) struct Theory {
    grid: Grid,
    /// For each piece type, the capital letter of the orthodox piece that moves as it does, or else `?`.
    roles: Vec<char>,
    values: Vec<i32>,
    colour_bound: PieceTypes,
    /// Those that have one leap and its mirror images, as the knight has.
    simple_leapers: PieceTypes,
}

/// One side's men.
#[derive(Default)]
struct Army {
    king: Point,
    pieces: Vec<(PieceType, Point)>,
    pawns: Vec<Point>,
}

fn distance(one: Point, other: Point) -> i32 {
    (one.0 - other.0).abs().max((one.1 - other.1).abs())
}

fn shade((file, rank): Point) -> i32 {
    (file + rank) % 2
}

impl Theory {
    /// For a game of fixed powers in which orthodox kings have to be mated.
    pub(crate) fn new(variant: &Variant, values: &[i32]) -> Theory {
        let (grid, all) = (variant.grid(), || (0..variant.piece_types().len()).map(PieceType::new));
        let middle = grid.square(grid.files() / 2, grid.ranks() / 2).unwrap_or_default();
        let routes = |piece_type: PieceType| variant.routes(piece_type.of(Side::White), middle);
        let leap = |to: Square| (grid.file(to) - grid.file(middle), grid.rank(to) - grid.rank(middle));
        let promotes_on = |piece_type: PieceType, rank: i32| {
            grid.square(0, rank)
                .is_some_and(|on| !variant.promotions(piece_type.of(Side::White), on).is_empty())
        };
        let is_orthodox_pawn = |it: PieceType| {
            let is_usual =
                |captures: bool, (files, ranks): Point| files.abs() == i32::from(captures) && ranks > 0;
            routes(it).iter().all(|route| is_usual(route.captures, leap(route.target)))
                && promotes_on(it, grid.ranks() - 1)
                && !promotes_on(it, grid.ranks() - 2)
        };
        let role = |it: PieceType| match variant.piece_type(it) {
            info if info.royal => 'K',
            info if info.pawn && is_orthodox_pawn(it) => 'P',
            info => info.moves.parse().ok().filter(|&atom| "QRBN".contains(atom)).unwrap_or('?'),
        };
        let is_simple = |&it: &PieceType| {
            variant.piece_type(it).moves.parse().is_ok_and(|atom: char| "WFDNAHCZG".contains(atom))
        };
        let is_bound = |&it: &PieceType| {
            routes(it).iter().all(|route| grid.is_dark(route.target) == grid.is_dark(middle))
        };
        Theory {
            grid,
            roles: all().map(role).collect(),
            values: values.to_vec(),
            colour_bound: all().filter(is_bound).collect(),
            simple_leapers: all().filter(is_simple).collect(),
        }
    }

    /// What the `lead` of the `stronger` side is really worth, if theory knows the position.
    pub(crate) fn judge(&self, men: &[Change], stronger: Side, lead: i32) -> Option<i32> {
        let [mut strong, mut weak] = [Army::default(), Army::default()];
        for &Change { piece, square, .. } in men {
            let army = if piece.side() == stronger { &mut strong } else { &mut weak };
            let point = (self.grid.file(square), self.grid.rank_for(stronger, self.grid.rank(square)));
            match self.roles[piece.piece_type().index()] {
                'K' => army.king = point,
                'P' => army.pawns.push(point),
                _ => army.pieces.push((piece.piece_type(), point)),
            }
        }
        let is_drawn = self.are_twin_leapers(&strong, &weak)
            || self.holds_the_corner(&strong, &weak)
            || self.holds_against_a_queen(&strong, &weak);
        if is_drawn { Some(lead / FORTRESS_DIVISOR) } else { self.cornering(&strong, &weak) }
    }

    fn role(&self, piece_type: PieceType) -> char {
        self.roles[piece_type.index()]
    }

    fn files_from_edge(&self, (file, _): Point) -> i32 {
        file.min(self.grid.files() - 1 - file)
    }

    /// Two simple leapers of one sort cannot force mate.
    fn are_twin_leapers(&self, strong: &Army, weak: &Army) -> bool {
        matches!(strong.pieces[..], [(one, _), (other, _)] if one == other && self.simple_leapers.contains(one))
            && strong.pawns.is_empty()
            && weak.pieces.is_empty()
            && weak.pawns.is_empty()
    }

    /// A king cannot be driven from the corner in front of rook's pawns by a bishop of the other colour, nor by a knight
    /// once the pawn is on the seventh rank. Nor can a bishop get past a knight's pawn that blocks its own.
    fn holds_the_corner(&self, strong: &Army, weak: &Army) -> bool {
        let (Some(&(file, rank)), true) = (strong.pawns.first(), weak.pieces.is_empty()) else {
            return false;
        };
        let (queening, last) = ((file, self.grid.ranks() - 1), self.grid.ranks() - 1);
        if strong.pawns.iter().any(|pawn| pawn.0 != file) || distance(weak.king, queening) > 1 {
            return false;
        }
        // A defender who runs out of king's moves may have to offer a pawn beside the file.
        let is_free = weak.pawns.iter().all(|pawn| (pawn.0 - file).abs() != 1);
        match (self.files_from_edge(queening), &strong.pieces[..]) {
            (0, []) => weak.pawns.is_empty(),
            (0, &[(piece, at)]) if self.role(piece) == 'B' => shade(at) != shade(queening) && is_free,
            (0, &[(piece, _)]) if self.role(piece) == 'N' => {
                strong.pawns == [(file, last - 1)] && weak.pawns.is_empty()
            }
            (1, &[(piece, _)]) if self.role(piece) == 'B' => {
                strong.pawns.len() == 1 && rank == last - 2 && weak.pawns == [(file, last - 1)]
            }
            _ => false,
        }
    }

    /// A lone queen cannot win against a rook's or a bishop's pawn that is about to promote, while her king is far away.
    /// Nor can she against a rook that a pawn guards from its first square, while her king is shut out.
    fn holds_against_a_queen(&self, strong: &Army, weak: &Army) -> bool {
        let (&[(piece, queen)], &[pawn], []) = (&strong.pieces[..], &weak.pawns[..], &strong.pawns[..])
        else {
            return false;
        };
        let (edge, home) = (self.files_from_edge(pawn), self.grid.ranks() - 2);
        let holds = match weak.pieces[..] {
            [] => {
                let queening = (pawn.0, 0);
                // A bishop's pawn may be left for the corner, where to take it would be stalemate.
                let is_cornered = self.files_from_edge(weak.king) == 0 && weak.king.1 <= 1;
                pawn.1 == 1
                    && [0, 2].contains(&edge)
                    && distance(weak.king, queening) <= 1 + i32::from(edge == 2 && is_cornered)
                    && queen != queening
                    && distance(strong.king, pawn) >= 5
            }
            [(rook, at)] => {
                self.role(rook) == 'R'
                    && pawn.1 == home
                    && edge > 0
                    && ((at.0 - pawn.0).abs(), at.1) == (1, home - 1)
                    && distance(weak.king, pawn) == 1
                    && weak.king.1 >= home
                    && strong.king.1 < home - 1
            }
            _ => false,
        };
        self.role(piece) == 'Q' && holds
    }

    /// Two minor pieces of which one is colour-bound mate a bare king only in a corner of that colour.
    fn cornering(&self, strong: &Army, weak: &Army) -> Option<i32> {
        let (&[one, other], [], [], []) =
            (&strong.pieces[..], &strong.pawns[..], &weak.pieces[..], &weak.pawns[..])
        else {
            return None;
        };
        let values = [one, other].map(|(piece, _)| self.values[piece.index()]);
        let bound = match [one, other].map(|(piece, _)| self.colour_bound.contains(piece)) {
            _ if values[0] + values[1] < LEAST_PAIR || values[0].max(values[1]) > MOST_MINOR => return None,
            [true, false] => one.1,
            [false, true] => other.1,
            _ => return None,
        };
        let (files, ranks) = (self.grid.files() - 1, self.grid.ranks() - 1);
        let corners = [(0, 0), (0, ranks), (files, 0), (files, ranks)]
            .into_iter()
            .filter(|&it| shade(it) == shade(bound));
        let way =
            corners.map(|(file, rank)| (weak.king.0 - file).abs() + (weak.king.1 - rank).abs()).min()?;
        let nearness = files.max(ranks) - distance(strong.king, weak.king);
        Some(PAIR_WINS + CORNERING * (files.max(ranks) - way).max(0) + CLOSING_IN * nearness)
    }
}
