//! The fields of a position's text, and the states that are refused.

use motley_board::{Bits, Side, Square};
use motley_game::{PositionError, board_letter};
use motley_rules::board::{Board, EpTarget};
use motley_rules::fen::{Fields, Setup};
use motley_rules::movegen::CheckInfo;
use motley_rules::position::Words;
use motley_rules::rulebook::Rulebook;
use motley_rules::validate;

use super::second::Arrival;
use super::{MOST_BOARDS, Step, Transfer, TransferState};

fn refuse_if(is_wrong: bool, reason: &str) -> Result<(), PositionError> {
    if is_wrong { Err(PositionError::new(reason)) } else { Ok(()) }
}

impl<B: Bits> Transfer<B> {
    pub(super) fn write(&self, state: &TransferState<B>) -> Fields {
        let mut fields = Fields::default();
        self.ask(state, |mechanic, at| mechanic.write(at, &mut fields));
        match state.step {
            Step::Move => {}
            Step::Second(Arrival { board, pieces, ep_target }) => {
                let name =
                    |square: Square| format!("{}{}", board_letter(board), self.masks.grid.name(square));
                fields.add_list("arrived", pieces.into_iter().map(name));
                fields.add_list("passed", ep_target.map(|ep_target| name(ep_target.passed)));
            }
            Step::Return(piece_type) => {
                fields.add("place", self.masks.letter(piece_type.of(!state.turn.side)).to_string())
            }
        }
        fields
    }

    pub(super) fn read(&self, setup: Setup<B>) -> Result<TransferState<B>, PositionError> {
        let Setup { boards, turn, mut fields } = setup;
        self.validate_pieces(&boards)?;
        let mut state = TransferState {
            boards: std::array::from_fn(|index| boards.get(index).copied().unwrap_or_else(Board::empty)),
            turn,
            step: Step::Move,
            words: Words::default(),
            guards: [CheckInfo::NONE; MOST_BOARDS],
            checks: 0,
        };
        state.boards.iter_mut().for_each(Board::clear_ep_targets);
        if let Some(rules) = &self.shared {
            let mut position = state.position(0);
            rules.mechanics().try_for_each(|mechanic| mechanic.read(rules, &mut fields, &mut position))?;
            state.words = position.words;
        }
        state.step = self.read_step(&state, &mut fields)?;
        fields.finish()?;
        self.find_threats(&mut state);
        let ep_targets: Vec<(usize, EpTarget)> = (0..self.boards)
            .flat_map(|index| boards[index].ep_targets().map(move |ep_target| (index, ep_target)))
            .collect();
        if turn.moves > 0 {
            refuse_if(!ep_targets.is_empty(), "there is no en passant square in the middle of a turn")?;
            return self.validate_step(&state).map(|()| state);
        }
        refuse_if(
            !matches!(state.step, Step::Move),
            "the step that is owed comes after a move, so it needs moved=1",
        )?;
        refuse_if(ep_targets.len() > 1, "only one pawn can just have made a double step")?;
        let is_exposed = (0..self.boards).any(|index| self.is_in_check(index, &boards[index], !turn.side));
        validate::waiting_king(turn.side, is_exposed)?;
        ep_targets
            .into_iter()
            .for_each(|(board, ep_target)| self.admit_ep_target(&mut state, board, ep_target));
        Ok(state)
    }

    /// Kings are never gained or lost, and castle only on a board on which they start.
    fn validate_pieces(&self, boards: &[Board<B>]) -> Result<(), PositionError> {
        validate::pieces(&self.masks, boards)?;
        for side in Side::BOTH {
            for piece_type in self.masks.royals[side].iter() {
                let count: u32 = boards.iter().map(|board| board.like(piece_type.of(side)).count()).sum();
                let (name, needed) = (
                    &self.masks.piece_types[piece_type.index()].name,
                    self.masks.of(piece_type.of(side)).at_start,
                );
                refuse_if(count != needed, &format!("{side} needs {needed} of the {name}, but has {count}"))?;
            }
            for (index, board) in boards.iter().enumerate() {
                let has_right = (board.castlers() & board.side(side)).any();
                let reason = format!("{side} cannot castle on board {}", board_letter(index));
                refuse_if(has_right && !self.homes[side][index], &reason)?;
            }
        }
        Ok(())
    }

    fn validate_step(&self, state: &TransferState<B>) -> Result<(), PositionError> {
        let turn = state.turn;
        let is_owed = turn.moves == 1 && !matches!(state.step, Step::Move);
        refuse_if(is_owed && state.checks != 0, &format!("{} cannot be in check after moving", turn.side))?;
        refuse_if(
            self.second_piece && turn.moves == 1 && !is_owed,
            "moved=1 needs the square of the piece that moved, such as arrived=Be4",
        )?;
        refuse_if(
            !is_owed || self.count(state, &mut Vec::new()) == 0,
            &format!("after moved={} the turn would be over", turn.moves),
        )?;
        refuse_if(
            matches!(state.step, Step::Return(_)) && turn.quiet > 0,
            "a piece is placed after a capture, so the count of quiet moves is 0",
        )
    }

    fn read_step(&self, state: &TransferState<B>, fields: &mut Fields) -> Result<Step<B>, PositionError> {
        if let Some(returns) = &self.returns {
            let read = |text: &str| {
                let piece = self.masks.piece(text.parse().ok()?)?;
                (piece.side() != state.turn.side && returns.returns.piece_types.contains(piece.piece_type()))
                    .then_some(piece.piece_type())
            };
            let piece_type =
                fields.take("place", "the letter of a piece that the last capture can have brought", read)?;
            return Ok(piece_type.map_or(Step::Move, Step::Return));
        }
        if !self.second_piece {
            return Ok(Step::Move);
        }
        let expected =
            "the square of the piece that has moved, or those of a king and rook that have castled";
        let Some(arrival) = fields.take("arrived", expected, |text| self.read_arrival(state, text))? else {
            return Ok(Step::Move);
        };
        let read = |text: &str| {
            let (board, passed) = self.read_square(text)?;
            let ep_target = EpTarget { passed, stands: arrival.pieces.first() };
            (board == arrival.board
                && self.masks.could_have_passed(&state.boards[board], state.turn.side, ep_target))
            .then_some(ep_target)
        };
        let ep_target = fields.take("passed", "the square that the arrived pawn has passed", read)?;
        let ep_target = ep_target.filter(|&ep_target| self.is_watched(state, arrival.board, ep_target));
        Ok(Step::Second(Arrival { ep_target, ..arrival }))
    }

    fn read_arrival(&self, state: &TransferState<B>, text: &str) -> Option<Arrival<B>> {
        let squares: Vec<_> = text.split(',').map(|name| self.read_square(name)).collect::<Option<_>>()?;
        let (index, side, castling) = (squares[0].0, state.turn.side, &self.masks.castling);
        let board = &state.boards[index];
        let pieces: B = squares.iter().map(|&(_, square)| square).collect();
        let has_castled = castling.wings[side].iter().any(|wing| {
            pieces == B::of(wing.king_to) | B::of(wing.rook_to)
                && self.masks.kings(board, side).contains(wing.king_to)
                && board.piece_types(castling.rooks).contains(wing.rook_to)
        });
        let have_moved = (pieces & !(board.side(side) & !board.castlers())).is_empty();
        (squares.iter().all(|&(board, _)| board == index) && have_moved && (!pieces.several() || has_castled))
            .then_some(Arrival { board: index, pieces, ep_target: None })
    }

    /// Reads a square with its board's letter.
    fn read_square(&self, text: &str) -> Option<(usize, Square)> {
        let is_named = |&board: &usize| text.to_ascii_uppercase().starts_with(board_letter(board));
        Some(((0..self.boards).find(is_named)?, self.masks.grid.named(text.get(1..)?)?))
    }
}
