//! The two games in a position's text.

use motley_board::{Bits, BySide, PieceType, Side, Wide};
use motley_game::PositionError;
use motley_rules::fen::{Fields, Setup};
use motley_rules::masks::PAWN;
use motley_rules::movegen::CheckInfo;
use motley_rules::validate;

use super::moves::MOST_SHUTTLES;
use super::{Contest, Shuttle, Strikes};
use crate::secrets::field;

/// By White's points, from -1.
const RESULTS: [&str; 3] = ["0-1", "1/2-1/2", "1-0"];

impl Strikes {
    pub(super) fn read(&self, setup: Setup<Wide>) -> Result<Contest, PositionError> {
        let (Setup { boards, turn, mut fields }, grid) = (setup, self.masks.grid);
        let (board, placed) = (boards[0], self.muster.read(&boards[0], turn, &mut fields)?);
        let (pieces, is_set_up) =
            (board.piece_types(self.muster.piece_types), placed == self.muster.length());
        let hidden = fields.take_squares(
            "face-down",
            "pieces other than flags",
            grid,
            (pieces & !board.piece_type(self.muster.prize)).when(is_set_up),
        )?;
        let points =
            |text: &str| (-1..).zip(RESULTS).find(|&(_, result)| result == text).map(|(points, _)| points);
        let arrivals = (self.last_rank[turn.side] & board.side(turn.side)).when(turn.moves == 1);
        let arrival = |text: &str| grid.named(text).filter(|&square| arrivals.contains(square));
        let mut state = Contest {
            board,
            turn,
            placed,
            face_down: if is_set_up { hidden } else { pieces },
            scouts: fields.take_squares(
                "scouts",
                "face-down scouts",
                grid,
                hidden & board.piece_type(self.scout),
            )?,
            walkers: fields.take_squares(
                "walkers",
                "face-down pieces other than scouts",
                grid,
                hidden & !board.piece_type(self.scout),
            )?,
            shuttles: BySide::default(),
            arrival: fields.take(
                "arrival",
                "a square of the mover's on its last rank, after moved=1",
                arrival,
            )?,
            chess: fields.take("chess", "a result", points)?,
            pieces: fields.take("pieces", "1-0 or 0-1", |text| points(text).filter(|&points| points != 0))?,
            check_info: CheckInfo::NONE,
        };
        for side in Side::BOTH {
            let read = |text: &str| self.read_shuttle(&state, side, text);
            let expected = "a piece's last step and its count from 1 to 3, such as a3a4:2";
            let shuttle = fields.take(&field(side, "shuttle"), expected, read)?;
            state.shuttles[side] = shuttle.unwrap_or_default();
        }
        fields.finish()?;
        self.validate(&state)?;
        if state.arrival.is_none() {
            self.settle(&mut state);
        }
        Ok(state)
    }

    /// Reads `a3a4:2`, if that can have been the last step of one of `side`'s pieces.
    fn read_shuttle(&self, state: &Contest, side: Side, text: &str) -> Option<Shuttle> {
        let (from, rest) = self.masks.grid.read(text)?;
        let (to, turns) = self.masks.grid.read(rest)?;
        let turns: u8 = turns.strip_prefix(':')?.parse().ok()?;
        let could_step =
            |piece_type: PieceType| self.masks.of(piece_type.of(side)).pattern.range(from).0.contains(to);
        let has_left = state.placed == self.muster.length()
            && state.board.piece_types(self.muster.piece_types).any()
            && !state.board.side(side).contains(from);
        let is_possible = has_left
            && (1..=MOST_SHUTTLES).contains(&turns)
            && self.muster.piece_types.iter().any(could_step);
        is_possible.then_some(Shuttle { from, to, turns })
    }

    fn validate(&self, state: &Contest) -> Result<(), PositionError> {
        let (board, is_set_up) = (&state.board, state.placed == self.muster.length());
        validate::pieces(&self.masks, &[*board])?;
        if !is_set_up && state.chess.or(state.pieces).is_some() {
            return Err(PositionError::new("neither game can end before the set-up is over"));
        }
        if state.arrival.is_some() && board.has_ep_targets() {
            return Err(PositionError::new("there is no en passant square in the middle of a turn"));
        }
        Side::BOTH.into_iter().try_for_each(|side| self.validate_side(state, side))?;
        let has_choice = state.arrival.is_some_and(|square| {
            is_set_up && !self.offers(state, board.piece(square).piece_type()).is_empty()
        });
        if state.turn.moves > 0 && !has_choice {
            return Err(PositionError::new(
                "a turn goes on after its move only for an arrival= that has a choice",
            ));
        }
        let waiting = if state.arrival.is_some() { state.turn.side } else { !state.turn.side };
        validate::waiting_king(!waiting, self.masks.is_in_check(board, waiting))
    }

    fn validate_side(&self, state: &Contest, side: Side) -> Result<(), PositionError> {
        let (board, is_set_up) = (&state.board, state.placed == self.muster.length());
        let pieces = board.piece_types(self.muster.piece_types);
        let is_whole = |result: Option<i32>, all: Wide, chiefs: Wide| {
            if result.is_some() { all.is_empty() } else { chiefs.count() == 1 }
        };
        let has_flag = !is_set_up || is_whole(state.pieces, pieces, board.like(self.muster.prize.of(side)));
        if !has_flag || !is_whole(state.chess, board.occupied() & !pieces, self.masks.kings(board, side)) {
            return Err(PositionError::new(format!(
                "{side} needs a king and a flag, unless their game has left the board with chess= or pieces="
            )));
        }
        let stranded =
            board.like(PAWN.of(side)) & self.last_rank[side] & !state.arrival.into_iter().collect::<Wide>();
        if stranded.any()
            || self
                .muster
                .piece_types
                .iter()
                .any(|piece_type| board.like(piece_type.of(side)).count() > self.muster.size(piece_type))
        {
            return Err(PositionError::new(format!(
                "{side} has a pawn on its last rank, or more pieces of a type than the army"
            )));
        }
        Ok(())
    }

    pub(super) fn write(&self, state: &Contest) -> Fields {
        let (mut fields, grid) = (Fields::default(), self.masks.grid);
        self.muster.write(state.placed, &mut fields);
        fields.add_squares("face-down", grid, state.face_down.when(state.placed == self.muster.length()));
        fields.add_squares("scouts", grid, state.scouts);
        fields.add_squares("walkers", grid, state.walkers);
        for (side, Shuttle { from, to, turns }) in Side::BOTH.into_iter().zip(state.shuttles.0) {
            fields.add_list(
                &field(side, "shuttle"),
                (turns > 0).then(|| format!("{}{}:{turns}", grid.name(from), grid.name(to))),
            );
        }
        fields.add_list("arrival", state.arrival.map(|square| grid.name(square)));
        for (name, points) in [("chess", state.chess), ("pieces", state.pieces)] {
            fields.add_list(name, points.map(|points| RESULTS[(points + 1) as usize]));
        }
        fields
    }
}
