//! What the screen should show of a game.

use motley_game::{Action, Form, Game, PieceType, Scene, Side, Variant};

use super::layout::Layout;
use super::screen::{Cell, ERASER, KING, PAWN, ROOK, Screen, ScreenPiece};
use crate::xboard::pictures;
use crate::xboard::pictures::Picture;

/// The cells of a table that are never filled, so that there is room for choices and signals.
const SPARE_CELLS: usize = 3;

/// For whom the screen is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Another Motley, which has to tell from the plies what was played. Nothing is hidden.
    Engine,
    /// Someone who sees what `viewer` may, and acts for any side that the engine does not play.
    Person { viewer: Side, engine: Option<Side> },
}

impl Audience {
    pub(crate) fn scene(self, game: &dyn Game) -> Scene {
        match self {
            Audience::Person { viewer, .. } if game.variant().has_secrets() => game.scene_for(viewer),
            _ => game.scene(),
        }
    }

    pub(crate) fn is_to_act(self, game: &dyn Game) -> bool {
        let node = game.node();
        matches!(self, Audience::Person { engine, .. } if engine != Some(node.side) && !node.chance)
    }
}

/// The layout and the pictures of one variant.
pub(super) struct Scenery {
    pub(super) layout: Layout,
    /// XBoard's letter for each piece type.
    letters: Vec<char>,
    /// A person points with the sword, and asks for help with the hat. A disc is a marker, or a piece face down.
    pub(super) sword: char,
    pub(super) hat: char,
    disc: char,
    /// The letters by their pictures, as `setup` gives them.
    pub(super) table: String,
}

impl Scenery {
    pub(super) fn new(variant: &Variant) -> Scenery {
        let pictures = pictures::for_stage(variant);
        // A piece type keeps its letter unless XBoard would misread it, or that is needed for a picture with side
        // effects.
        let is_plain = |letter: &char| ![PAWN, ROOK, KING, ERASER, 'X', 'O'].contains(letter);
        let mut spare = ('A'..='Z')
            .filter(is_plain)
            .filter(|&it| variant.piece_types().iter().all(|piece_type| piece_type.letter != it));
        let mut own = variant
            .piece_types()
            .iter()
            .map(|piece_type| Some(piece_type.letter.letter).filter(|_| !piece_type.letter.has_plus));
        let letter = |&picture: &Picture| match (picture, own.next().flatten().filter(is_plain)) {
            (Picture::PAWN, _) => PAWN,
            (Picture::ROOK, _) => ROOK,
            (Picture::KING, _) => KING,
            (_, own) => own.or_else(|| spare.next()).unwrap_or(ERASER),
        };
        let mut letters: Vec<char> = pictures.iter().map(letter).collect();
        let white = pictures::table(pictures.into_iter().zip(letters.iter().copied()));
        let tools = letters.split_off(variant.piece_types().len());
        Scenery {
            layout: Layout::new(&variant.start().scene(), 2 + letters.len() + SPARE_CELLS),
            table: white.clone() + &white.to_lowercase(),
            letters,
            sword: tools[0],
            hat: tools[1],
            disc: tools[2],
        }
    }

    pub(super) fn letter(&self, piece_type: PieceType) -> char {
        self.letters[piece_type.index()]
    }

    pub(super) fn piece_type(&self, letter: char) -> Option<PieceType> {
        self.letters.iter().position(|&other| other == letter).map(PieceType::new)
    }

    /// The screen for a game. `now` is the present one, of whose tables as little is changed as can be.
    ///
    /// `open` are the actions among which a person has still to choose, after a gesture that fits them all.
    pub(super) fn paint(&self, game: &dyn Game, audience: Audience, open: &[Action], now: &Screen) -> Screen {
        let (scene, node, mut screen) = (audience.scene(game), game.node(), self.layout.screen());
        screen.side = node.side;
        self.paint_boards(&scene, &mut screen);
        for side in Side::BOTH {
            let held = scene.hands.iter().flatten().filter(|piece| piece.side() == side);
            let mut letters: Vec<char> = held.map(|piece| self.letter(piece.piece_type())).collect();
            if side == node.side && !node.chance {
                letters.extend(scene.dice.iter().filter_map(|die| Some(self.letter(die.piece_type?))));
                for piece_type in offers(game, open).into_iter().filter(|_| audience.is_to_act(game)) {
                    letters.extend(Some(self.letter(piece_type)).filter(|letter| !letters.contains(letter)));
                }
            } else if scene.hands.is_none() {
                // Clearing away dice and offers would cost plies, and the next ones are often the same.
                let lying = self.layout.tables[side].iter().filter_map(|&cell| now.get(cell));
                letters.extend(
                    lying
                        .filter(|it| it.side == side && self.piece_type(it.letter).is_some())
                        .map(|it| it.letter),
                );
            }
            self.paint_table(side, letters, audience, now, &mut screen);
        }
        screen
    }

    fn paint_boards(&self, scene: &Scene, screen: &mut Screen) {
        let layout = &self.layout;
        let markers = scene.markers.iter().map(|&(square, marker)| {
            let side = if marker == '#' { Side::Black } else { Side::White };
            (layout.cell(scene.place(square)), self.disc, side)
        });
        let figures = scene.figures.iter().map(|figure| {
            (
                layout.cell(scene.place(figure.square)),
                figure.piece_type.map_or(self.disc, |it| self.letter(it)),
                figure.side,
            )
        });
        let tucked = scene.tucked.iter().flat_map(|tucked| tucked.pieces.iter().rev());
        let tucked = tucked.map(|&(place, piece)| {
            (layout.tucked_cell(place), self.letter(piece.piece_type()), piece.side())
        });
        for (cell, letter, side) in markers.chain(figures).chain(tucked) {
            cell.into_iter().for_each(|cell| screen.set(cell, Some(ScreenPiece { letter, side })));
        }
    }

    fn paint_table(
        &self,
        side: Side,
        letters: Vec<char>,
        audience: Audience,
        now: &Screen,
        screen: &mut Screen,
    ) {
        let (cells, piece) = (&self.layout.tables[side], |letter| Some(ScreenPiece { letter, side }));
        let lying = |letter| cells.iter().copied().filter(move |&cell| now.get(cell) == piece(letter));
        // Between engines the sword stays where its last signal left it.
        let sword = lying(self.sword).find(|&cell| audience == Audience::Engine && cell != cells[1]);
        screen.set(sword.unwrap_or(cells[0]), piece(self.sword));
        screen.set(cells[1], piece(self.hat));
        // One of each comes before a second of any.
        let mut ranked: Vec<(usize, char)> = (0..letters.len())
            .map(|index| {
                (letters[..index].iter().filter(|&&it| it == letters[index]).count(), letters[index])
            })
            .collect();
        ranked.sort_by_key(|&(copies, _)| copies);
        ranked.truncate(cells.len().saturating_sub(2 + SPARE_CELLS));
        let mut place = |letter: char, cells: Vec<Cell>| {
            let cell = cells.into_iter().find(|&cell| screen.get(cell).is_none());
            cell.map(|cell| screen.set(cell, piece(letter)))
        };
        ranked.retain(|&(_, letter)| place(letter, lying(letter).collect()).is_none());
        for (_, letter) in ranked {
            place(letter, cells.clone());
        }
    }
}

/// Whether a person makes an action by taking the piece that it brings from the table.
pub(super) fn comes_from_table(action: Action) -> bool {
    matches!(action.form(), Form::Drop | Form::Change)
}

/// Whether the piece types that some actions lead to tell them apart.
pub(super) fn differ_by_piece_type(actions: &[Action]) -> bool {
    let is_alone =
        |one: &Action| actions.iter().filter(|other| other.becomes() == one.becomes()).count() == 1;
    actions.iter().all(|action| action.is_move() && is_alone(action))
}

/// The piece types that a person may want to take from the table.
fn offers(game: &dyn Game, open: &[Action]) -> Vec<PieceType> {
    let actions = match open {
        [] => game.actions().into_iter().filter(|&action| comes_from_table(action)).collect(),
        _ if differ_by_piece_type(open) => open.to_vec(),
        _ => Vec::new(),
    };
    actions.into_iter().map(Action::becomes).collect()
}
