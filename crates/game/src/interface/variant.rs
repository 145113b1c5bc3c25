//! A game's rules, compiled and ready to play.

use crate::endgame::Retrograde;
use std::sync::Arc;

use motley_board::{BySide, Grid, Piece, PieceType, PieceTypes, Side, Square};

use crate::{
    About, Action, Assumptions, Castling, FeatureInfo, Form, Game, Look, PieceTypeInfo, PositionError,
    Profile, Route,
};

/// The part of a variant whose type depends on its board and mechanics. Each method answers for the one of [`Variant`]
/// that has its name.
#[expect(missing_docs, reason = "the methods of Variant say it")]
pub trait Playable: Send + Sync {
    fn start(self: Arc<Self>, variant: &Variant) -> Box<dyn Game>;
    fn position(self: Arc<Self>, variant: &Variant, text: &str) -> Result<Box<dyn Game>, PositionError>;
    fn routes(&self, piece: Piece, from: Square) -> Vec<Route>;
    fn lent_targets(&self, piece: Piece, from: Square) -> Vec<Square>;
    fn promotions(&self, piece: Piece, on: Square) -> PieceTypes;
    fn is_finish(&self, piece: Piece, on: Square) -> bool;
    /// Nothing where the powers are drawn by lot.
    fn retrograde(&self) -> Option<&dyn Retrograde>;

    fn has_secrets(&self) -> bool {
        false
    }
}

/// A game's rules. Cloning is cheap.
#[derive(Clone)]
pub struct Variant {
    /// What can be said about the game as plain data.
    pub profile: Arc<Profile>,
    /// What plays it.
    pub rules: Arc<dyn Playable>,
    /// Works out [`Variant::definition_hash`], which is seldom needed and takes a while.
    pub hasher: Arc<dyn Fn() -> u64 + Send + Sync>,
    /// Likewise, puts its definition into words for [`Variant::description`].
    pub describer: Arc<dyn Fn() -> String + Send + Sync>,
}

impl Variant {
    /// The name by which commands and protocols know it.
    pub fn name(&self) -> &str {
        &self.profile.about.name
    }

    /// Whether both are clones of one compiled variant.
    pub fn is(&self, other: &Variant) -> bool {
        Arc::ptr_eq(&self.profile, &other.profile)
    }

    /// Its title, inventor and rules page.
    pub fn about(&self) -> &About {
        &self.profile.about
    }

    /// A hash of its definition that changes with any rule, but not with names, titles or the order of keys.
    pub fn definition_hash(&self) -> u64 {
        (self.hasher)()
    }

    /// The shape of each board.
    pub fn grid(&self) -> Grid {
        self.profile.grid
    }

    /// The number of boards.
    pub fn boards(&self) -> usize {
        self.profile.boards
    }

    /// Every square of every board.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let grid = self.grid();
        (0..self.boards())
            .flat_map(move |board| grid.squares().map(move |square| grid.on_board(square, board)))
    }

    /// Its piece types, in the order of [`PieceType::index`].
    pub fn piece_types(&self) -> &[PieceTypeInfo] {
        &self.profile.piece_types
    }

    /// One piece type.
    pub fn piece_type(&self, piece_type: PieceType) -> &PieceTypeInfo {
        &self.profile.piece_types[piece_type.index()]
    }

    /// What its states can report besides the pieces on the board.
    pub fn features(&self) -> &[FeatureInfo] {
        &self.profile.features
    }

    /// Whether a player can gain a king.
    pub fn kings_come_and_go(&self) -> bool {
        self.profile.kings_come_and_go
    }

    /// What a search may take for granted.
    pub fn assumptions(&self) -> Assumptions {
        self.profile.assumptions
    }

    /// Whether its rules go beyond fixed powers on one board.
    pub fn has_mechanics(&self) -> bool {
        self.profile.has_mechanics
    }

    /// Whether it has one board, no secrets, and no mechanic but one that sets up the array.
    pub fn has_fixed_powers(&self) -> bool {
        self.profile.has_fixed_powers && !self.has_secrets() && self.rules.retrograde().is_some()
    }

    /// What builds its endgame tables, or why it can have none.
    pub fn retrograde(&self) -> Result<&dyn Retrograde, String> {
        let reason = match self.rules.retrograde() {
            Some(rules) if self.has_fixed_powers() => return Ok(rules),
            None => "draws its powers by lot",
            _ if self.has_secrets() => "has secrets",
            _ if self.boards() > 1 => "has several boards",
            _ => "has rules beyond how its pieces move and how it ends (see `motley rules`)",
        };
        Err(format!("endgame tables need fixed powers on one board, but {} {reason}", self.name()))
    }

    /// After so many turns without an irreversible action, a draw can be claimed.
    pub fn move_limit(&self) -> u16 {
        self.profile.move_limit
    }

    /// Whether a player can know something that the other does not.
    pub fn has_secrets(&self) -> bool {
        self.rules.has_secrets()
    }

    /// Whether it differs from chess only in its board, its array and the fixed moves of its pieces, so that an
    /// interface that reads Betza notation can referee it.
    pub fn is_conventional(&self) -> bool {
        self.profile.is_conventional
    }

    /// Whether every turn is one piece's move from square to square, once the array has been dealt.
    pub fn has_plain_turns(&self) -> bool {
        self.profile.has_plain_turns
    }

    /// Whether a player wins by losing pieces, as in antichess.
    pub fn rewards_losses(&self) -> bool {
        self.profile.rewards_losses
    }

    /// Whether each turn is one action, which both players see.
    pub fn has_one_action_turns(&self) -> bool {
        self.profile.has_one_action_turns
    }

    /// Whether the players take turns, each of which is one move or drop in the notation of the established games. An
    /// interface that knows the rules then hosts it like chess.
    pub fn has_one_word_turns(&self) -> bool {
        self.profile.has_one_word_turns
    }

    /// Whether a move can have a [rider](Action::rider).
    pub fn has_riders(&self) -> bool {
        self.profile.has_riders
    }

    /// Whether each move is spelled in two parts with a comma between them, which elsewhere separates actions.
    pub fn has_spellings_in_two_parts(&self) -> bool {
        self.profile.has_spellings_in_two_parts
    }

    /// The squares of the grid that are no part of the board.
    pub fn walls(&self) -> &[Square] {
        &self.profile.walls
    }

    /// The kind of set with which it is traditionally played.
    pub fn look(&self) -> Look {
        self.profile.look
    }

    /// What its definition says, as sections of Markdown: the board, the moves, further rules, and the endings.
    pub fn description(&self) -> String {
        (self.describer)()
    }

    /// The type of a side's king.
    pub fn king(&self, side: Side) -> Option<PieceType> {
        self.profile.kings[side]
    }

    /// Where a king starts and ends in castling long and then short, if the game has castling.
    pub fn castlings(&self, side: Side) -> Vec<(Square, Square)> {
        let Castling { rooks, wings, .. } = self.profile.castling;
        wings[side].iter().filter(|_| !rooks.is_empty()).map(|wing| (wing.king, wing.king_to)).collect()
    }

    /// The piece type that a side starts with on its short wing, if its king can castle with it.
    pub fn castling_partner(&self, side: Side) -> Option<PieceType> {
        let Castling { rooks, wings: BySide(wings), .. } = self.profile.castling;
        let corner =
            self.start().pieces().into_iter().find(|placed| placed.square == wings[side as usize][1].rook)?;
        Some(corner.piece.piece_type()).filter(|&piece_type| rooks.contains(piece_type))
    }

    /// Whether castling is always spelled as the king taking its rook.
    pub fn castles_king_to_rook(&self) -> bool {
        self.profile.castling.king_to_rook
    }

    /// A new game.
    pub fn start(&self) -> Box<dyn Game> {
        Arc::clone(&self.rules).start(self)
    }

    /// A game that starts from a FEN, from an EPD line, or from `startpos`.
    pub fn position(&self, text: &str) -> Result<Box<dyn Game>, PositionError> {
        if crate::split_operations(text).0.trim_matches(crate::is_blank).eq_ignore_ascii_case("startpos") {
            return Ok(self.start());
        }
        Arc::clone(&self.rules).position(self, text)
    }

    /// The name of a square, with its board's letter if there are several: `e4`, `Be4`.
    pub fn square_name(&self, square: Square) -> String {
        let name = self.grid().name(square);
        if self.boards() > 1 {
            format!("{}{name}", crate::board_letter(self.grid().board(square)))
        } else {
            name
        }
    }

    /// The spelling of an action, with castling as the king taking its rook.
    pub fn spell(&self, action: Action) -> String {
        let (origin, target) = (self.square_name(action.origin()), self.square_name(action.target()));
        let letter = |piece_type: PieceType| self.piece_type(piece_type).spelled.to_ascii_lowercase();
        let promotion: String = action.promotion().map(letter).into_iter().collect();
        let dropped =
            |info: &PieceTypeInfo| if info.spelled == '+' { info.letter } else { info.spelled.into() };
        match action.form() {
            Form::Pass => "0000".to_owned(),
            Form::Roll => format!("roll:{}", action.number()),
            Form::Drop => format!("{}@{target}", dropped(self.piece_type(action.mover()))),
            Form::Mark => format!("@{target}"),
            Form::Swap => format!("{origin}~{target}{promotion}"),
            Form::Change => format!("{target}={promotion}"),
            Form::Shot => format!("{origin}x{target}"),
            Form::Enter => format!("{origin}{target}{promotion}:enter"),
            Form::Step
            | Form::Castle
            | Form::Shift
            | Form::Strike
            | Form::Capture
            | Form::EnPassant
            | Form::Butt
            | Form::Blast => {
                format!("{origin}{target}{promotion}")
            }
        }
    }

    /// The ways in which a piece on `from` can move by its own powers.
    pub fn routes(&self, piece: Piece, from: Square) -> Vec<Route> {
        self.rules.routes(piece, from)
    }

    /// The squares to which mechanics let a piece on `from` move in some position.
    pub fn lent_targets(&self, piece: Piece, from: Square) -> Vec<Square> {
        self.rules.lent_targets(piece, from)
    }

    /// Whether a piece wins the game by standing on a square.
    pub fn is_finish(&self, piece: Piece, on: Square) -> bool {
        self.rules.is_finish(piece, on)
    }

    /// The other piece types that a piece can become on arriving at a square.
    pub fn promotions(&self, piece: Piece, on: Square) -> PieceTypes {
        self.rules.promotions(piece, on)
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}
