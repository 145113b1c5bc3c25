//! What can be said about a variant as plain data.

use std::path::PathBuf;

use motley_board::{BySide, Grid, PieceType, PieceTypes, Square};

use crate::{FeatureInfo, Symbol};

/// What the catalogue says about a variant.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// The name by which commands and protocols know it.
    pub name: String,
    /// Its name in words.
    pub title: String,
    /// One sentence on what is special about it.
    pub summary: String,
    /// Who invented it, or where it was published.
    pub inventor: String,
    /// Its rules, as Markdown.
    pub page: Option<&'static str>,
    /// XBoard's name for it, if XBoard has these rules built in.
    pub xboard: Option<String>,
    /// For White's army and Black's, Fairy-Max's name and its letters for the first rank, if it has this pairing.
    pub fairy_max: Option<[(String, String); 2]>,
    /// Whether it is among the best known, which come first where a list has little room.
    pub featured: bool,
    /// Whether it is a good one to begin with.
    pub is_first_game: bool,
    /// Starting positions to choose from, as an EPD file.
    pub book: Option<&'static str>,
    /// The file that defines it, unless it is built in.
    pub file: Option<PathBuf>,
}

/// A kind of board and pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    /// Figures on chequered squares.
    #[default]
    Figures,
    /// Wedges of one colour that point at the opponent, on plain squares.
    Wedges,
    /// Discs on the crossings of lines, with palaces.
    Discs,
}

/// A piece type, as people know it.
#[derive(Clone, Debug)]
pub struct PieceTypeInfo {
    /// Its capital letter, perhaps after a `+`.
    pub letter: Symbol,
    /// Another that is read as the same.
    pub synonym: Option<Symbol>,
    /// The capital letter by which actions name it. Piece types that never compete for one action can share it.
    /// That of a piece type whose letter has a `+` is `+`.
    pub spelled: char,
    /// Its name, in lower case.
    pub name: String,
    /// What is written on a wedge or a disc: one character, or White's and then Black's. It may be empty.
    pub glyph: String,
    /// The picture that its definition asks for, if any.
    pub picture: Option<&'static str>,
    /// Its value in centipawns, if its definition gives one.
    pub value: Option<i32>,
    /// Its usual moves in Betza notation, without double steps, castling or moves that depend on where it is.
    pub moves: String,
    /// Whether it is a pawn.
    pub pawn: bool,
    /// Whether it takes and is taken en passant.
    pub en_passant: bool,
    /// Whether it is a king.
    pub royal: bool,
    /// Whether losing one such piece, by mate or capture, loses the game.
    pub priceless: bool,
    /// Whether a player who loses the last piece of such piece types loses the game.
    pub vital: bool,
    /// The piece types that it may capture, at least somewhere.
    pub prey: PieceTypes,
}

/// What a check is worth in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// As little as other quiet moves, unless it mates.
    Ordinary,
    /// Much if the piece is safe, since drops can follow it up.
    Sharp,
    /// Much even if the piece is lost, since checks count toward a win.
    Counted,
}

/// What a search may take for granted. Each pruning rule asks for the assumption that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumptions {
    /// Giving away a whole turn is seldom better than the best action.
    pub null_move_is_sound: bool,
    /// A capture can be answered by any piece that attacks its square, and by nothing worse.
    pub see_is_sound: bool,
    /// Without pawns, it takes about a rook's advantage to win.
    pub mate_needs_force: bool,
    /// An action that neither captures nor promotes changes the evaluation little, and ends the turn's chances to do
    /// so. A step toward a square that wins the game is an exception, which the search knows by itself.
    pub quiet_gains_little: bool,
    /// How much a check can gain beyond that.
    pub checks: Checks,
    /// A captured piece is gone for good, so that a capture gains no more than its victim's value.
    pub captures_are_final: bool,
    /// A player who is to move and not in check can always do so quietly.
    pub may_stand_pat: bool,
    /// A piece that has reached a square on which it wins leaves the opponent just one move to answer that.
    pub finish_needs_answer: bool,
    /// A turn has so few actions that all of them can be searched for one unit of depth.
    pub turns_are_short: bool,
}

/// One way in which a piece can get to a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The square.
    pub target: Square,
    /// Whether this is a way to capture there, and not to step there.
    pub captures: bool,
    /// How many squares lie on the way.
    pub crossings: u32,
    /// How many of those must be occupied. The rest must be empty.
    pub screens: u32,
}

/// Where king and rook start in the usual array, and where they end up, when they castle on one wing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wing {
    /// Where the king starts.
    pub king: Square,
    /// Where the rook starts.
    pub rook: Square,
    /// Where the king ends.
    pub king_to: Square,
    /// Where the rook ends.
    pub rook_to: Square,
}

/// The rules of castling.
#[derive(Clone, Copy, Debug, Default)]
pub struct Castling {
    /// The piece types with which a king castles: none if there is no castling.
    pub rooks: PieceTypes,
    /// Toward the a-file, and away from it.
    pub wings: BySide<[Wing; 2]>,
    /// Whether king and rook may start on other squares of the first rank, as in Chess960.
    pub shuffled: bool,
    /// Whether it is always spelled as the king taking its rook.
    pub king_to_rook: bool,
    /// Whether the rights end when any of a side's kings moves, and not only the one that would castle.
    pub ends_with_any_king: bool,
    /// Whether it is spelled as the king taking its rook only on a wing where the king could also step to its square.
    pub spelled_by_wing: bool,
}

/// All of that together. Each field is explained at the method of `Variant` that reads it.
#[derive(Debug)]
#[expect(missing_docs, reason = "the methods of Variant say it")]
pub struct Profile {
    pub about: About,
    pub grid: Grid,
    pub boards: usize,
    pub piece_types: Vec<PieceTypeInfo>,
    pub assumptions: Assumptions,
    pub has_mechanics: bool,
    pub has_fixed_powers: bool,
    pub move_limit: u16,
    pub is_conventional: bool,
    pub rewards_losses: bool,
    pub has_riders: bool,
    pub has_spellings_in_two_parts: bool,
    pub walls: Vec<Square>,
    pub look: Look,
    pub has_plain_turns: bool,
    pub has_one_word_turns: bool,
    /// See [`Variant::has_one_action_turns`](crate::Variant::has_one_action_turns).
    pub has_one_action_turns: bool,
    pub features: Vec<FeatureInfo>,
    pub kings: BySide<Option<PieceType>>,
    pub kings_come_and_go: bool,
    pub castling: Castling,
}
