//! One protocol-free engine, with UCI and XBoard as thin adapters.
//!
//! Three kinds of thread meet at one channel. One reads commands, one runs the present job, and the caller's own
//! takes their events in turn. Only that last one writes, so answers keep their order.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod dialogue;
mod engine;
mod input;
mod job;
mod options;
mod paths;
mod uci;
mod xboard;

use std::io;
use std::io::{Read, Write};
use std::sync::mpsc;

use motley_catalogue::Catalogue;

use crate::dialogue::{Event, Output};
use crate::engine::Engine;

pub use crate::paths::{decode_path, encode_path};
pub use crate::xboard::xboard_flags;

/// How the engine introduces itself.
const NAME: &str = concat!("Motley ", env!("CARGO_PKG_VERSION"));

/// Speaks XBoard if that is what the first command belongs to, and otherwise UCI, until `quit` or the end of input.
pub fn serve(
    catalogue: Catalogue,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) -> io::Result<()> {
    let (sender, events) = mpsc::channel();
    let receipts = input::forward(input, sender.clone())?;
    let (engine, output) = (Engine::new(catalogue, sender).map_err(io::Error::other)?, Output::new(output));
    let first = events.recv().unwrap_or(Event::EndOfInput);
    let is_xboard = matches!(&first, Event::Line(Ok(line)) if xboard::opens_with(line));
    if is_xboard {
        dialogue::conduct(xboard::XBoard::new(engine, output), first, &events, receipts)
    } else {
        dialogue::conduct(uci::Uci::new(engine, output), first, &events, receipts)
    }
}
