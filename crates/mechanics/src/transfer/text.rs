//! The fields of a position's text, and the states that are refused.

use motley_board::{Bits, Side, Square};
use motley_game::{PositionError, board_letter};
use motley_rules::board::{Board, Passer};
use motley_rules::fen::{Fields, Setup};
use motley_rules::movegen::Guard;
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
            Step::Second(Arrival { board, units, passer }) => {
                let name =
                    |square: Square| format!("{}{}", board_letter(board), self.masks.grid.name(square));
                fields.add_list("arrived", units.into_iter().map(name));
                fields.add_list("passed", passer.map(|passer| name(passer.passed)));
            }
            Step::Return(kind) => {
                fields.add("place", self.masks.letter(kind.of(!state.turn.side)).to_string())
            }
        }
        fields
    }

    pub(super) fn read(&self, setup: Setup<B>) -> Result<TransferState<B>, PositionError> {
        let Setup { boards, turn, mut fields } = setup;
        self.validate_units(&boards)?;
        let mut state = TransferState {
            boards: std::array::from_fn(|index| boards.get(index).copied().unwrap_or_else(Board::empty)),
            turn,
            step: Step::Move,
            words: Words::default(),
            guards: [Guard::NONE; MOST_BOARDS],
            checks: 0,
        };
        state.boards.iter_mut().for_each(Board::clear_passers);
        if let Some(rules) = &self.shared {
            let mut position = state.position(0);
            rules.mechanics().try_for_each(|mechanic| mechanic.read(rules, &mut fields, &mut position))?;
            state.words = position.words;
        }
        state.step = self.read_step(&state, &mut fields)?;
        fields.finish()?;
        self.find_threats(&mut state);
        let passers: Vec<(usize, Passer)> = (0..self.boards)
            .flat_map(|index| boards[index].passers().map(move |passer| (index, passer)))
            .collect();
        if turn.moves > 0 {
            refuse_if(!passers.is_empty(), "there is no en passant square in the middle of a turn")?;
            return self.validate_step(&state).map(|()| state);
        }
        refuse_if(
            !matches!(state.step, Step::Move),
            "the step that is owed comes after a move, so it needs moved=1",
        )?;
        refuse_if(passers.len() > 1, "only one pawn can just have made a double step")?;
        let is_exposed = (0..self.boards).any(|index| self.is_in_check(index, &boards[index], !turn.side));
        validate::waiting_king(turn.side, is_exposed)?;
        passers.into_iter().for_each(|(board, passer)| self.admit_passer(&mut state, board, passer));
        Ok(state)
    }

    /// Kings are never gained or lost, and castle only on a board on which they start.
    fn validate_units(&self, boards: &[Board<B>]) -> Result<(), PositionError> {
        validate::units(&self.masks, boards)?;
        for side in Side::BOTH {
            for kind in self.masks.royals[side].iter() {
                let count: u32 = boards.iter().map(|board| board.like(kind.of(side)).count()).sum();
                let (name, needed) =
                    (&self.masks.kinds[kind.index()].name, self.masks.of(kind.of(side)).at_start);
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
            self.second_unit && turn.moves == 1 && !is_owed,
            "moved=1 needs the square of the unit that moved, such as arrived=Be4",
        )?;
        refuse_if(
            !is_owed || self.count(state, &mut Vec::new()) == 0,
            &format!("after moved={} the turn would be over", turn.moves),
        )?;
        refuse_if(
            matches!(state.step, Step::Return(_)) && turn.quiet > 0,
            "a unit is placed after a capture, so the count of quiet moves is 0",
        )
    }

    fn read_step(&self, state: &TransferState<B>, fields: &mut Fields) -> Result<Step<B>, PositionError> {
        if let Some(returns) = &self.returns {
            let read = |text: &str| {
                let unit = self.masks.unit(text.parse().ok()?)?;
                (unit.side() != state.turn.side && returns.returns.kinds.contains(unit.kind()))
                    .then_some(unit.kind())
            };
            let kind =
                fields.take("place", "the letter of a unit that the last capture can have brought", read)?;
            return Ok(kind.map_or(Step::Move, Step::Return));
        }
        if !self.second_unit {
            return Ok(Step::Move);
        }
        let expected = "the square of the unit that has moved, or those of a king and rook that have castled";
        let Some(arrival) = fields.take("arrived", expected, |text| self.read_arrival(state, text))? else {
            return Ok(Step::Move);
        };
        let read = |text: &str| {
            let (board, passed) = self.read_square(text)?;
            let passer = Passer { passed, stands: arrival.units.first() };
            (board == arrival.board
                && self.masks.could_have_passed(&state.boards[board], state.turn.side, passer))
            .then_some(passer)
        };
        let passer = fields.take("passed", "the square that the arrived pawn has passed", read)?;
        let passer = passer.filter(|&passer| self.is_watched(state, arrival.board, passer));
        Ok(Step::Second(Arrival { passer, ..arrival }))
    }

    fn read_arrival(&self, state: &TransferState<B>, text: &str) -> Option<Arrival<B>> {
        let squares: Vec<_> = text.split(',').map(|name| self.read_square(name)).collect::<Option<_>>()?;
        let (index, side, castling) = (squares[0].0, state.turn.side, &self.masks.castling);
        let board = &state.boards[index];
        let units: B = squares.iter().map(|&(_, square)| square).collect();
        let has_castled = castling.wings[side].iter().any(|wing| {
            units == B::of(wing.king_to) | B::of(wing.rook_to)
                && self.masks.kings(board, side).contains(wing.king_to)
                && board.kinds(castling.rooks).contains(wing.rook_to)
        });
        let have_moved = (units & !(board.side(side) & !board.castlers())).is_empty();
        (squares.iter().all(|&(board, _)| board == index) && have_moved && (!units.several() || has_castled))
            .then_some(Arrival { board: index, units, passer: None })
    }

    /// Reads a square with its board's letter.
    fn read_square(&self, text: &str) -> Option<(usize, Square)> {
        let is_named = |&board: &usize| text.to_ascii_uppercase().starts_with(board_letter(board));
        Some(((0..self.boards).find(is_named)?, self.masks.grid.named(text.get(1..)?)?))
    }
}
