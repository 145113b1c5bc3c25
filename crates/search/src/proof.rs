//! Short wins by brute force. The main search prunes quiet actions, and so can overlook a win for a long time.

use motley_game::{Action, Side};

use crate::picker::Picker;
use crate::worker::Worker;

/// What a search for a win has come to.
pub(crate) enum Proof {
    /// The game ends so many turns from the root, with the best defence.
    Win(i32),
    NoWin,
    OutOfNodes,
}

impl Worker<'_> {
    /// Whether this action of the root wins within so many of its player's `turns`, counting the present one. If it
    /// does, the line is recorded. The search gives up when this worker has searched `last_node` nodes.
    pub(crate) fn prove_root(&mut self, action: Action, turns: u32, last_node: u64) -> Proof {
        let side = self.frame().node.side;
        self.play(action);
        let proof = self.prove(side, turns - 1, last_node);
        self.take_back();
        self.record_line(action);
        proof
    }

    /// The same for the state just entered, where `side` may begin so many further turns.
    fn prove(&mut self, side: Side, turns: u32, last_node: u64) -> Proof {
        let node = self.frame().node;
        let is_too_late = node.turn_start && turns == 0;
        let may_be_stuck = node.in_check || node.outcome.is_some() || !self.assumptions.null_move_is_sound;
        if self.is_stopped || self.nodes >= last_node {
            return Proof::OutOfNodes;
        }
        if is_too_late && !may_be_stuck
            || node.chance
            || node.outcome.is_none() && self.end_of_line().is_some()
        {
            return Proof::NoWin;
        }
        let mut picker = Picker::hasty(self, None);
        let proof = match picker.next(self) {
            None if self.game.final_outcome().winner == Some(side) => Proof::Win(self.frame().turns),
            Some(first) if !is_too_late => {
                let turns = turns - u32::from(node.turn_start && node.side == side);
                self.prove_each(first, &mut picker, side, turns, last_node)
            }
            _ => Proof::NoWin,
        };
        picker.finish(self);
        proof
    }

    /// The winner needs one action that wins, and the loser has to lose with all.
    fn prove_each(
        &mut self,
        first: Action,
        picker: &mut Picker,
        side: Side,
        turns: u32,
        last_node: u64,
    ) -> Proof {
        let (is_winner, mut next, mut longest) = (self.frame().node.side == side, Some(first), -1);
        while let Some(action) = next {
            self.play(action);
            let proof = self.prove(side, turns, last_node);
            self.take_back();
            match proof {
                Proof::Win(end) if end > longest => {
                    longest = end;
                    self.record_line(action);
                }
                Proof::NoWin if !is_winner => return proof,
                Proof::OutOfNodes => return proof,
                Proof::Win(_) | Proof::NoWin => {}
            }
            next = if is_winner && longest >= 0 { None } else { picker.next(self) };
        }
        if longest >= 0 { Proof::Win(longest) } else { Proof::NoWin }
    }
}
