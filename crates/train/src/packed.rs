//! A state as a fit reads it, in about 400 bytes. No file keeps this form, so it is free to change.

use bytemuck::{Pod, Zeroable, cast_slice};
use motley_game::{Attacks, Side, Square};

/// Stands for a king or a term that is not there.
pub(crate) const ABSENT: u16 = u16::MAX;

/// A term, by its place among a game's names, and how often it counts for White.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Count {
    pub(crate) term: u16,
    pub(crate) times: i16,
}

/// A group of counts for the dense neurons.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Group {
    pub(crate) number: u16,
    pub(crate) counts: [u8; Attacks::COUNTS],
}

impl Group {
    /// What it would roughly be with one piece fewer.
    pub(crate) fn less_one_piece(mut self) -> Group {
        let pieces = self.counts[Attacks::PIECES].max(1);
        for index in [Attacks::MOVES, Attacks::PIECES] {
            self.counts[index] -= self.counts[index] / pieces;
        }
        self
    }
}

/// The part that every sample has.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    /// White's centipawns by the first guess.
    pub(crate) guess: i16,
    /// 1 if White is to move, and -1 if Black is.
    pub(crate) mover: i16,
    /// From 1 in a full middlegame to 0 in a bare ending.
    pub(crate) phase: Share,
    /// What White should have been expected to score.
    pub(crate) target: Share,
    /// For each side, the term that would scale its lead, with the percentage that the first guess adds.
    pub(crate) shortages: [Count; 2],
    pub(crate) kings: [u16; 2],
}

impl Head {
    #[inline(always)]
    pub(crate) fn mover(&self) -> Side {
        if self.mover > 0 { Side::White } else { Side::Black }
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Option<Square> {
        Some(self.kings[side as usize]).filter(|&king| king != ABSENT).map(|king| Square::new(king.into()))
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Share(u16);

impl Share {
    pub(crate) fn new(share: f32) -> Share {
        Share((share * f32::from(u16::MAX)).round() as u16)
    }

    #[inline(always)]
    pub(crate) fn get(self) -> f32 {
        f32::from(self.0) / f32::from(u16::MAX)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) head: Head,
    /// Each piece with its square, by its number among a game's places.
    pub(crate) places: &'a [u16],
    /// The terms that do not follow from those.
    pub(crate) counts: &'a [Count],
    /// The network's input for each feature, as the mover sees it and as the opponent does.
    pub(crate) features: &'a [[u16; 2]],
    pub(crate) groups: &'a [Group],
}

/// The words of a head, which is followed by the lengths of the four lists, and then by those.
const HEAD: usize = size_of::<Head>() / 2;
const LISTS: usize = 4;

impl<'a> Sample<'a> {
    pub(crate) fn pack(&self) -> Box<[u16]> {
        let lists: [&[u16]; LISTS] =
            [self.places, cast_slice(self.counts), cast_slice(self.features), cast_slice(self.groups)];
        let lengths = lists.map(|list| list.len() as u16);
        [cast_slice(&[self.head]), &lengths, lists[0], lists[1], lists[2], lists[3]].concat().into()
    }

    /// The samples that were packed one after the other.
    #[inline(always)]
    pub(crate) fn unpack(mut words: &'a [u16]) -> impl Iterator<Item = Sample<'a>> {
        std::iter::from_fn(move || {
            let (head, lengths) = (words.split_off(..HEAD)?, words.split_off(..LISTS)?);
            let mut list = |index: usize| words.split_off(..usize::from(lengths[index]));
            Some(Sample {
                head: cast_slice(head)[0],
                places: list(0)?,
                counts: cast_slice(list(1)?),
                features: cast_slice(list(2)?),
                groups: cast_slice(list(3)?),
            })
        })
    }
}
