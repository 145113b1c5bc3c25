//! The three types through which the rest of Motley meets a game. A variant starts games, a game gives views, and a
//! view gives games again.

mod game;
mod variant;
mod view;

pub use game::{ActionError, Game};
pub use variant::{Playable, Variant};
pub use view::{Veiled, View};
