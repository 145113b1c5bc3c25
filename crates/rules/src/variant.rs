//! A game's rules, compiled and ready to play.

use std::path::PathBuf;
use std::sync::Arc;

use motley_board::{BySide, Grid, Kind, KindSet, Side, Square, Unit};
use toml::Table;

use crate::masks::Castling;
use crate::turn::Turn;
use crate::{FeatureInfo, Game, PositionError};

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
    /// Starting positions to choose from, as an EPD file.
    pub book: Option<&'static str>,
    /// The file that defines it, unless it is built in.
    pub file: Option<PathBuf>,
}

/// A kind of unit, as people know it.
#[derive(Clone, Debug)]
pub struct KindInfo {
    /// Its capital letter.
    pub letter: char,
    /// The capital letter by which actions name it. Kinds that never compete for one action can share it.
    pub spelled: char,
    /// Its name, in lower case.
    pub name: String,
    /// Its usual moves in Betza notation, without double steps, castling or moves that depend on where it is.
    pub moves: String,
    /// Whether it is a pawn.
    pub pawn: bool,
    /// Whether it takes and is taken en passant.
    pub en_passant: bool,
    /// Whether it is a king.
    pub royal: bool,
    /// Whether losing one such unit, by mate or capture, loses the game.
    pub priceless: bool,
    /// Whether a player who loses the last unit of such kinds loses the game.
    pub vital: bool,
    /// The kinds that it may capture, at least somewhere.
    pub prey: KindSet,
}

/// What a search may take for granted. Each pruning rule asks for the assumption that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumptions {
    /// Giving away a whole turn is seldom better than the best action.
    pub passing_is_safe: bool,
    /// A capture can be answered by any unit that sees its square, and by nothing worse.
    pub exchanges_are_plain: bool,
    /// Without pawns, it takes about a rook's advantage to win.
    pub mate_needs_force: bool,
    /// An action that neither captures nor promotes changes the evaluation little, and ends the turn's chances to do so.
    pub quiet_gains_little: bool,
    /// A player who is to move and not in check can always do so quietly.
    pub resting_is_free: bool,
}

/// One way in which a unit can get to a square.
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

/// The part of a variant whose type depends on its board and mechanics.
pub(crate) trait Playable: Send + Sync {
    fn start(self: Arc<Self>, variant: &Variant) -> Box<dyn Game>;
    fn position(self: Arc<Self>, variant: &Variant, text: &str) -> Result<Box<dyn Game>, PositionError>;
    fn routes(&self, unit: Unit, from: Square) -> Vec<Route>;
    fn promotions(&self, unit: Unit, on: Square) -> KindSet;
    fn is_finish(&self, unit: Unit, on: Square) -> bool;
    fn has_secrets(&self) -> bool {
        false
    }
}

/// The part of a variant that is plain data.
#[derive(Debug)]
pub(crate) struct Profile {
    pub(crate) about: About,
    pub(crate) grid: Grid,
    pub(crate) boards: usize,
    pub(crate) kinds: Vec<KindInfo>,
    pub(crate) assumptions: Assumptions,
    pub(crate) has_mechanics: bool,
    pub(crate) is_conventional: bool,
    pub(crate) has_plain_turns: bool,
    pub(crate) features: Vec<FeatureInfo>,
    pub(crate) kings: BySide<Option<Kind>>,
    pub(crate) kings_come_and_go: bool,
    pub(crate) castling: Castling,
    /// Who made the last move on a board, as far as en passant is concerned.
    pub(crate) last_mover: fn(&Turn, usize) -> Side,
}

/// A game's rules. Cloning is cheap.
#[derive(Clone)]
pub struct Variant {
    pub(crate) profile: Arc<Profile>,
    pub(crate) rules: Arc<dyn Playable>,
    /// Its definition, with all that it inherits.
    pub(crate) definition: Arc<Table>,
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
        crate::digest(&crate::definition::essence(&self.definition))
    }

    /// The shape of each board.
    pub fn grid(&self) -> Grid {
        self.profile.grid
    }

    /// The number of boards.
    pub fn boards(&self) -> usize {
        self.profile.boards
    }

    /// Its kinds of unit, in the order of [`Kind::index`].
    pub fn kinds(&self) -> &[KindInfo] {
        &self.profile.kinds
    }

    /// One kind of unit.
    pub fn kind(&self, kind: Kind) -> &KindInfo {
        &self.profile.kinds[kind.index()]
    }

    /// What its states can report besides the units on the board.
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

    /// Whether a player can know something that the other does not.
    pub fn has_secrets(&self) -> bool {
        self.rules.has_secrets()
    }

    /// Whether it differs from chess only in its board, its array and the fixed moves of its pieces, so that an
    /// interface that reads Betza notation can referee it.
    pub fn is_conventional(&self) -> bool {
        self.profile.is_conventional
    }

    /// Whether every turn is one unit's move from square to square, once the array has been dealt.
    pub fn has_plain_turns(&self) -> bool {
        self.profile.has_plain_turns
    }

    /// The kind of a side's king.
    pub fn king(&self, side: Side) -> Option<Kind> {
        self.profile.kings[side]
    }

    /// Where a king starts and ends in castling long and then short, if the game has castling.
    pub fn castlings(&self, side: Side) -> Vec<(Square, Square)> {
        let Castling { rooks, wings, .. } = self.profile.castling;
        wings[side].iter().filter(|_| !rooks.is_empty()).map(|wing| (wing.king, wing.king_to)).collect()
    }

    /// The kind that a side starts with on its short wing, if its king can castle with it.
    pub fn castling_partner(&self, side: Side) -> Option<Kind> {
        let Castling { rooks, wings: BySide(wings), .. } = self.profile.castling;
        let corner =
            self.start().units().into_iter().find(|placed| placed.square == wings[side as usize][1].rook)?;
        Some(corner.unit.kind()).filter(|&kind| rooks.contains(kind))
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
        if self.boards() > 1 { format!("{}{name}", crate::scene::board_letter(square.board())) } else { name }
    }

    /// The ways in which a unit on `from` can move by its own powers.
    pub fn routes(&self, unit: Unit, from: Square) -> Vec<Route> {
        self.rules.routes(unit, from)
    }

    /// Whether a unit wins the game by standing on a square.
    pub fn is_finish(&self, unit: Unit, on: Square) -> bool {
        self.rules.is_finish(unit, on)
    }

    /// The other kinds that a unit can become on arriving at a square.
    pub fn promotions(&self, unit: Unit, on: Square) -> KindSet {
        self.rules.promotions(unit, on)
    }
}

impl std::fmt::Debug for Variant {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}
