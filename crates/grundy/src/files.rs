//! The files that questions name: given in memory, or read from disk.

use std::cell::RefCell;
use std::collections::HashMap;

use grundy_core::{Budget, Error, Files, GraphFormat, Result, Setting, format_size, text};

use crate::Options;

pub(crate) struct FileSet {
    given: RefCell<HashMap<String, Vec<u8>>>,
    header: bool,
    graph_format: Option<GraphFormat>,
    budget: Budget,
}

impl FileSet {
    pub(crate) fn new(options: &Options, budget: &Budget) -> Self {
        let Options { header, graph_format, .. } = *options;
        Self { given: RefCell::default(), header, graph_format, budget: budget.clone() }
    }

    pub(crate) fn give(&self, path: &str, contents: Vec<u8>) {
        self.given.borrow_mut().insert(path.into(), contents);
    }

    #[cfg(all(feature = "files", feature = "threads"))]
    pub(crate) fn given(&self) -> HashMap<String, Vec<u8>> {
        self.given.borrow().clone()
    }

    fn bytes(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>> {
        let most = most_bytes.min(self.budget.limits().memory);
        let bytes = match self.given.borrow().get(path) {
            Some(bytes) => Some(bytes.clone()).filter(|bytes| bytes.len() as u64 <= most),
            None => read(path, most)?,
        };
        // A caller that passes on the free memory has no limit of its own.
        let by_memory = most_bytes >= self.budget.free_memory();
        // UTF-16 is decoded into a copy, with up to three bytes for every two.
        let room = |bytes: &Vec<u8>| !text::is_utf16(bytes) || bytes.len() as u64 / 2 * 5 <= most;
        bytes.filter(|bytes| !by_memory || room(bytes)).ok_or_else(|| match format_size(most) {
            size if by_memory => Error::past(
                Setting::Memory,
                format!("the file needs more than the {size} of memory left"),
            ),
            size => Error::input(format!("the file is larger than the limit of {size}")),
        })
    }
}

impl Files for FileSet {
    fn text(&self, path: &str, most_bytes: u64) -> Result<String> {
        self.bytes(path, most_bytes).and_then(text::decode).map_err(|e| e.at(text::brief(path)))
    }

    fn header(&self) -> bool {
        self.header
    }

    fn graph_format(&self) -> Option<GraphFormat> {
        self.graph_format
    }
}

/// The file's bytes, or `None` if there are more than `most`.
#[cfg(feature = "files")]
fn read(path: &str, most: u64) -> Result<Option<Vec<u8>>> {
    use std::io::{self, Read};

    let attempt = || -> io::Result<Option<Vec<u8>>> {
        let file = std::fs::File::open(path)?;
        let length = file.metadata()?.len();
        if length > most {
            return Ok(None);
        }
        // A pipe has no length, so the limit is applied again.
        let mut bytes = Vec::with_capacity(length as usize + 1);
        file.take(most.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    };
    attempt().map_err(Error::unreadable)
}

#[cfg(not(feature = "files"))]
fn read(_path: &str, _most: u64) -> Result<Option<Vec<u8>>> {
    Err(Error::input("this build reads no files")
        .with_remedy("pass the contents to `Context::add_file`"))
}
