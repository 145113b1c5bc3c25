//! What spares most of the work when a king moves, which changes all inputs of its player's accumulator.
//!
//! For each square of each king, the last accumulator that was worked out from there is kept with its pieces. The next one
//! needs only the few pieces that have changed since (a Finny table).

use motley_game::{Change, Piece, Square};

use super::band::Band;
use super::inputs::Perspective;
use super::layer::Layer;

/// For each square, one more than the index of its piece, or zero.
type Mailbox = [u8; 256];

#[derive(Clone)]
struct Entry {
    mailbox: Mailbox,
    accumulator: Vec<Band>,
}

#[derive(Default)]
pub(super) struct Refresher {
    /// By [`Perspective::index`].
    entries: Vec<Option<Box<Entry>>>,
    changes: Vec<Change>,
}

impl Refresher {
    /// Writes the accumulator of a state with these pieces.
    pub(super) fn refresh(
        &mut self,
        layer: &Layer,
        perspective: Perspective,
        pieces: &[Change],
        after: &mut [Band],
    ) {
        self.entries.resize(Perspective::LIMIT, None);
        let empty = || Box::new(Entry { mailbox: [0; 256], accumulator: layer.bias().to_vec() });
        let (entry, mut mailbox) = (self.entries[perspective.index()].get_or_insert_with(empty), [0; 256]);
        pieces.iter().for_each(|it| mailbox[it.square.index()] = it.piece.index() as u8 + 1);
        self.changes.clear();
        // Eight squares are compared at once.
        for (word, (then, now)) in
            entry.mailbox.as_chunks::<8>().0.iter().zip(mailbox.as_chunks().0).enumerate()
        {
            let mut differences = u64::from_le_bytes(*then) ^ u64::from_le_bytes(*now);
            while differences != 0 {
                let byte = differences.trailing_zeros() as usize / 8;
                differences &= !(0xff << (8 * byte));
                for (content, added) in
                    [(then[byte], false), (now[byte], true)].into_iter().filter(|it| it.0 != 0)
                {
                    let (piece, square) =
                        (Piece::new(usize::from(content) - 1), Square::new(8 * word + byte));
                    self.changes.push(Change { piece, square, added });
                }
            }
        }
        layer.update(perspective, &entry.accumulator, &self.changes, after);
        entry.mailbox = mailbox;
        entry.accumulator.copy_from_slice(&after[..layer.bands]);
    }
}
