//! Cards: the sides do not take turns. They bid for each move, with one sealed card from each of two hands.

use std::cmp::Ordering;

use motley_board::{Side, Square};
use motley_game::{
    Action, Assumptions, Feature, FeatureId, FeatureInfo, Form, Node, Outcome, PositionError, Profile, Scene,
    Secrecy, Stage, Story, Suit,
};
use motley_rules::board::{Board, scramble};
use motley_rules::fen::{Fields, Setup};
use motley_rules::masks::Masks;
use motley_rules::rulebook::{OneBoard, Rulebook};
use motley_rules::turn::Turn;
use rand::seq::IteratorRandom;

use super::{Foresight, Random, Secrets};

/// In the order in which they play. The first two are White's.
const SUITS: [&str; 4] = ["hearts", "diamonds", "spades", "clubs"];
const HIGHEST: u8 = 13;
/// A bit for each card.
const FULL_HAND: u16 = (2 << HIGHEST) - 2;
/// The place of a card that has been veiled.
const UNSEEN: u8 = 0;

/// The outcomes of a battle that is left to chance: Black's, equal totals, White's.
const RESULTS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

/// It wraps any rules on one board. What a battle wins is a whole turn.
pub struct Cards<R> {
    rules: R,
    points: FeatureId,
}

#[derive(Clone, Copy)]
pub struct Battlefield<S> {
    /// During a battle its side is the one that did not move last.
    inner: S,
    /// With the cards of the present battle still in them.
    hands: [u16; 4],
    bids: [u8; 4],
    /// Those of the last battle. They are no part of the key or of the text, since they only say which partner moves.
    shown: [u8; 4],
    /// How many of the present bids have been chosen.
    chosen: u8,
    /// The turns to be played before the next battle.
    due: u8,
    foresight: Foresight,
    /// The battles that have been left to chance. They spend no card, but must not look like a repetition.
    imagined: u8,
}

fn cards(hand: u16) -> impl Iterator<Item = u8> {
    (1..=HIGHEST).filter(move |card| hand >> card & 1 != 0)
}

fn owner(suit: usize) -> Side {
    Side::BOTH[suit / 2]
}

fn bid(card: u8) -> Action {
    Action::MARK.to(Square::new(card.into()))
}

impl<S> Battlefield<S> {
    fn bids(&self) -> &[u8] {
        &self.bids[..self.chosen.into()]
    }

    fn is_left_to_chance(&self) -> bool {
        self.due == 0 && self.foresight == Foresight::Simplified
    }

    /// The points by which White's cards outweigh Black's, not counting those that have been bid.
    fn lead(&self) -> i32 {
        // A bit's number is the sum of its binary digits' values.
        let points = |hand: u16| {
            (0..)
                .zip([0xaaaa, 0xcccc, 0xf0f0, 0xff00])
                .map(|(digit, bits)| (hand & bits).count_ones() << digit)
                .sum::<u32>()
        };
        (0..4)
            .map(|suit| {
                (points(self.hands[suit]) as i32 - i32::from(self.bids[suit])) * owner(suit).forward()
            })
            .sum()
    }

    /// Only totals matter to a search, which lets it take all bids with one total as one.
    fn key(&self) -> u64 {
        let phase = u64::from_le_bytes([self.chosen, self.due, self.imagined, 0, 0, 0, 1, 0]);
        match self.foresight {
            Foresight::Exact => scramble(
                scramble(phase ^ u64::from(u32::from_le_bytes(self.bids)) << 16)
                    ^ bytemuck::cast::<_, u64>(self.hands),
            ),
            _ => scramble(
                phase ^ u64::from(self.lead() as u16) << 24 ^ u64::from(self.hands[0].count_ones()) << 40,
            ),
        }
    }
}

impl<R: OneBoard> Cards<R> {
    pub fn new(mut rules: R, profile: &mut Profile) -> Self {
        rules.masks_mut().recycles = true;
        profile.features.push(FeatureInfo::worth("points in hand", 12));
        profile.assumptions =
            Assumptions { null_move_is_sound: false, see_is_sound: false, ..profile.assumptions };
        Cards { rules, points: FeatureId(profile.features.len() - 1) }
    }

    /// Ends a battle in which White's total compares so with Black's.
    fn award(&self, result: Ordering, state: &mut Battlefield<R::State>) {
        state.due = if result.is_eq() { 2 } else { 1 };
        if result
            == if R::turn(&state.inner).side == Side::White { Ordering::Less } else { Ordering::Greater }
        {
            state.inner = self.rules.skip_turn(&state.inner, |_, _| {});
        }
    }

    /// Whether the side to move plays on without a battle: it is in check, its turn has begun, or the game is over.
    #[inline(always)]
    fn needs_no_battle(&self, inner: &R::State) -> bool {
        let node = self.rules.node(inner);
        node.in_check || !node.turn_start || node.outcome.is_some()
    }

    fn show_bids(&self, state: &mut Battlefield<R::State>) {
        let bids = std::mem::take(&mut state.bids);
        for (hand, card) in state.hands.iter_mut().zip(bids) {
            *hand = Some(*hand ^ 1 << card).filter(|&left| left != 0).unwrap_or(FULL_HAND);
        }
        (state.chosen, state.shown) = (0, bids);
        if state.foresight == Foresight::OneRound {
            state.foresight = Foresight::Simplified;
        }
        self.award((bids[0] + bids[1]).cmp(&(bids[2] + bids[3])), state);
    }

    fn read_hands(fields: &mut Fields) -> Result<[u16; 4], PositionError> {
        let card = |text: &str| {
            text.parse().ok().filter(|card| (1..=HIGHEST).contains(card)).map(|card| 1_u16 << card)
        };
        let hand = |text: &str| text.split(',').try_fold(0, |hand, text| Some(hand | card(text)?));
        let mut hands = [FULL_HAND; 4];
        for (suit, cards) in SUITS.into_iter().zip(&mut hands) {
            *cards = fields.take(suit, "cards from 1 to 13", hand)?.unwrap_or(FULL_HAND);
        }
        match hands.iter().all(|hand| hand.count_ones() == hands[0].count_ones()) {
            true => Ok(hands),
            false => Err(PositionError::new("the four hands must hold equally many cards")),
        }
    }
}

impl<R: OneBoard> Rulebook for Cards<R> {
    type Bits = R::Bits;
    type State = Battlefield<R::State>;

    fn masks(&self) -> &Masks<R::Bits> {
        self.rules.masks()
    }

    fn boards<'a>(&self, state: &'a Battlefield<R::State>) -> &'a [Board<R::Bits>] {
        self.rules.boards(&state.inner)
    }

    fn turn(state: &Battlefield<R::State>) -> &Turn {
        R::turn(&state.inner)
    }

    fn state(&self, mut setup: Setup<R::Bits>) -> Result<Battlefield<R::State>, PositionError> {
        let (hands, mut bids, mut chosen) = (Self::read_hands(&mut setup.fields)?, [0; 4], 0);
        let due = setup
            .fields
            .take("due", "1 or 2", |text| text.parse().ok().filter(|due| (1..=2).contains(due)))?;
        setup.fields.take_each(
            "bids",
            "up to three cards, each from its hand, while no move is due",
            |text| {
                let hand = hands[..3].get(usize::from(chosen)).filter(|_| due.is_none())?;
                bids[usize::from(chosen)] = cards(*hand).find(|card| card.to_string() == text)?;
                chosen += 1;
                Some(())
            },
        )?;
        let inner = self.rules.state(setup)?;
        let node = self.rules.node(&inner);
        if self.needs_no_battle(&inner) && chosen > 0 || node.in_check && node.turn_start && due == Some(2) {
            return Err(PositionError::new(
                "there is no battle while a team is in check, or in the middle of its turn",
            ));
        }
        let due = due.unwrap_or(self.needs_no_battle(&inner).into());
        Ok(Battlefield {
            inner,
            hands,
            bids,
            shown: [0; 4],
            chosen,
            due,
            foresight: Foresight::Exact,
            imagined: 0,
        })
    }

    #[inline(always)]
    fn node(&self, state: &Battlefield<R::State>) -> Node {
        let node = self.rules.node(&state.inner);
        let node = Node { key: node.key ^ state.key(), ..node };
        match state.due {
            1.. => node,
            0 if state.is_left_to_chance() => Node { chance: true, choosing: false, ..node },
            0 => Node {
                side: owner(state.chosen.into()),
                secrecy: Secrecy::Sealed,
                chance: false,
                turn_start: state.chosen.is_multiple_of(2),
                ..node
            },
        }
    }

    fn list(&self, state: &Battlefield<R::State>, stage: Stage, actions: &mut Vec<Action>) {
        match state.due {
            1.. => self.rules.list(&state.inner, stage, actions),
            0 if stage == Stage::Noisy => {}
            0 if state.is_left_to_chance() => actions.extend([0, 1, 2].map(Action::roll)),
            0 => actions.extend(cards(state.hands[usize::from(state.chosen)]).map(bid)),
        }
    }

    #[inline(always)]
    fn count(&self, state: &Battlefield<R::State>, scratch: &mut Vec<Action>) -> usize {
        match state.due {
            1.. => self.rules.count(&state.inner, scratch),
            0 if state.is_left_to_chance() => RESULTS.len(),
            0 => state.hands[0].count_ones() as usize,
        }
    }

    #[inline(always)]
    fn play(&self, before: &Battlefield<R::State>, action: Action, state: &mut Battlefield<R::State>) {
        let Battlefield { hands, bids, shown, chosen, due, foresight, imagined, .. } = *before;
        (state.hands, state.bids, state.shown, state.chosen) = (hands, bids, shown, chosen);
        (state.due, state.foresight, state.imagined) = (due, foresight, imagined);
        if before.due > 0 {
            self.rules.play(&before.inner, action, &mut state.inner);
            let has_ended = R::turn(&state.inner).side != R::turn(&before.inner).side;
            state.due = (before.due - u8::from(has_ended)).max(self.needs_no_battle(&state.inner).into());
            return;
        }
        state.inner = before.inner;
        if action.is(Form::Roll) {
            state.imagined = before.imagined.wrapping_add(1);
            self.award(RESULTS[usize::from(action.number())], state);
        } else {
            state.bids[usize::from(before.chosen)] = action.target().index() as u8;
            state.chosen += 1;
            if usize::from(state.chosen) == SUITS.len() {
                self.show_bids(state);
            }
        }
    }

    fn features(&self, state: &Battlefield<R::State>, features: &mut Vec<Feature>) {
        self.rules.features(&state.inner, features);
        self.points.report(Side::White, state.lead(), features);
    }

    fn spell(&self, state: &Battlefield<R::State>, action: Action) -> Option<String> {
        match state.due {
            0 => action.is(Form::Mark).then(|| format!("card:{}", action.target().index())),
            _ => self.rules.spell(&state.inner, action),
        }
    }

    fn finish_spelling(&self, state: &Battlefield<R::State>, action: Action, text: &mut String) {
        self.rules.finish_spelling(&state.inner, action, text);
    }

    fn is_compelled(&self, state: &Battlefield<R::State>) -> bool {
        state.due > 0 && self.rules.is_compelled(&state.inner)
    }

    #[inline(always)]
    fn claim(&self, state: &Battlefield<R::State>) -> Option<Outcome> {
        self.rules.claim(&state.inner)
    }

    fn fields(&self, state: &Battlefield<R::State>) -> Fields {
        let mut fields = self.rules.fields(&state.inner);
        for (suit, hand) in SUITS.into_iter().zip(state.hands).filter(|&(_, hand)| hand != FULL_HAND) {
            fields.add_list(suit, cards(hand));
        }
        fields.add_list("bids", state.bids());
        fields.add_list("due", Some(state.due).filter(|&due| due > 0));
        fields
    }

    /// The better hands win an imagined battle more often.
    fn weight(&self, state: &Battlefield<R::State>, outcome: Action) -> u32 {
        if state.due > 0 {
            return self.rules.weight(&state.inner, outcome);
        }
        let edge = (5 * state.lead() / state.hands[0].count_ones() as i32).clamp(-40, 40);
        [46 - edge, 8, 46 + edge].get(usize::from(outcome.number())).map_or(1, |&weight| weight as u32)
    }

    fn decorate(&self, state: &Battlefield<R::State>, scene: &mut Scene) {
        self.rules.decorate(&state.inner, scene);
        for (index, (suit, hand)) in SUITS.into_iter().zip(state.hands).enumerate() {
            let played = state.bids().get(index).map(|&card| (card != UNSEEN).then_some(card));
            let (side, held, spent) =
                (owner(index), cards(hand).collect(), HIGHEST - hand.count_ones() as u8);
            // The partner who played the higher card in the last battle makes the move.
            let acts = match state.due {
                0 => index == usize::from(state.chosen),
                _ => side == self.node(state).side && state.shown[index] >= state.shown[index ^ 1],
            };
            scene.cards.push(Suit { side, name: suit, held, played, spent, acts });
        }
        let suit = usize::from(state.chosen);
        match state.due {
            0 => scene.prompt = format!("{} to play one of the {}", owner(suit), SUITS[suit]),
            1 => {}
            _ => scene.prompt += &format!(", and then {}", !R::turn(&state.inner).side),
        }
    }

    fn secrets(&self) -> Option<&dyn Secrets<Battlefield<R::State>>> {
        Some(self)
    }

    fn allows_claims(&self, state: &Battlefield<R::State>) -> bool {
        state.due == 0 && state.chosen == 0
    }

    fn tell(
        &self,
        state: &Battlefield<R::State>,
        action: Action,
        after: &Battlefield<R::State>,
        viewer: Option<Side>,
        story: &mut Story,
    ) {
        if state.due > 0 {
            return self.rules.tell(&state.inner, action, &after.inner, viewer, story);
        }
        let (suit, card) = (usize::from(state.chosen), action.target().index());
        story.retell(
            format!("{card} of {}", SUITS[suit]),
            format!("{} plays one of the {}", owner(suit), SUITS[suit]),
        );
        story.brief = Some("card".to_owned());
        if suit + 1 == SUITS.len() {
            let [hearts, diamonds, spades, clubs] = after.shown;
            let verdict = match (hearts + diamonds).cmp(&(spades + clubs)) {
                Ordering::Greater => "White wins the battle",
                Ordering::Less => "Black wins the battle",
                Ordering::Equal => "The battle is level, so both move",
            };
            story.events.push(format!(
                "{verdict}: {hearts} + {diamonds} for White against {spades} + {clubs} for Black"
            ));
        }
    }
}

/// The suits of the cards that `side` has bid.
fn suits_bid<S>(state: &Battlefield<S>, side: Side) -> impl Iterator<Item = usize> + use<S> {
    (0..state.chosen.into()).filter(move |&suit| owner(suit) == side)
}

impl<R: OneBoard> Secrets<Battlefield<R::State>> for Cards<R> {
    fn hides(&self, state: &Battlefield<R::State>, viewer: Side) -> bool {
        suits_bid(state, !viewer).next().is_some()
    }

    fn veil(&self, state: &mut Battlefield<R::State>, viewer: Side) {
        suits_bid(state, !viewer).for_each(|suit| state.bids[suit] = UNSEEN);
    }

    fn guess(&self, state: &mut Battlefield<R::State>, viewer: Side, random: &mut Random) {
        suits_bid(state, !viewer)
            .for_each(|suit| state.bids[suit] = cards(state.hands[suit]).choose(random).unwrap_or(UNSEEN));
    }

    fn observe(
        &self,
        state: &Battlefield<R::State>,
        action: Action,
        spelled: String,
        viewer: Side,
    ) -> String {
        let seen =
            if state.due > 0 || owner(state.chosen.into()) == viewer { spelled } else { "card:_".to_owned() };
        match *state.bids() {
            [hearts, diamonds, spades] => {
                format!("{seen}:shows-{hearts}-{diamonds}-{spades}-{}", action.target().index())
            }
            _ => seen,
        }
    }

    fn sealed(&self, state: &Battlefield<R::State>, viewer: Side) -> Vec<Action> {
        suits_bid(state, viewer).map(|suit| bid(state.bids[suit])).collect()
    }

    fn key_without_costs(&self, state: &Battlefield<R::State>) -> Option<u64> {
        Some(self.rules.node(&state.inner).key ^ scramble(state.due.into()))
    }

    fn imagine(&self, state: &mut Battlefield<R::State>) {
        (state.bids, state.chosen) = ([0; 4], 0);
        state.foresight = if state.due == 0 { Foresight::OneRound } else { Foresight::Simplified };
    }
}
