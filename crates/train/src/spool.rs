//! A temporary file that holds what would not fit in memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use bytemuck::Pod;

const FAULT: &str = "a temporary file cannot be used; TMPDIR must name a folder with room for the games";

/// The system removes it when it is closed, even if the program is killed.
pub(crate) struct Spool(Mutex<File>);

/// Where something lies in a spool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket {
    start: u64,
    length: usize,
}

impl Spool {
    pub(crate) fn new() -> Result<Spool> {
        Ok(Spool(Mutex::new(tempfile::tempfile().context(FAULT)?)))
    }

    pub(crate) fn put<T: Pod>(&self, items: &[T]) -> Result<Ticket> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).context(FAULT)?;
        file.write_all(bytemuck::cast_slice(items)).context(FAULT)?;
        Ok(Ticket { start, length: items.len() })
    }

    /// `T` is the type that was put.
    pub(crate) fn get<T: Pod>(&self, ticket: Ticket) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); ticket.length];
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(ticket.start)).context(FAULT)?;
        file.read_exact(bytemuck::cast_slice_mut(&mut items)).context(FAULT)?;
        Ok(items)
    }
}
