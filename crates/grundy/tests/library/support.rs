use grundy::{Context, Options};

/// A context with the options that `change` sets.
pub fn context(change: impl FnOnce(&mut Options)) -> Context {
    let mut options = Options::default();
    change(&mut options);
    let context = Context::new(options).unwrap();
    // A build that reads no files is given those of the examples.
    for folder in ["graphs", "rules"].iter().filter(|_| !cfg!(feature = "files")) {
        for file in std::fs::read_dir(format!("../../examples/{folder}")).unwrap() {
            let path = file.unwrap().path();
            context.add_file(path.to_str().unwrap(), std::fs::read(&path).unwrap_or_default());
        }
    }
    context
}

pub fn words(typed: &str) -> Vec<String> {
    grundy::words(typed).unwrap()
}

/// The example of every game in the catalogue, with its files found from this crate's folder.
pub fn examples() -> Vec<Vec<String>> {
    let words =
        |game: grundy::GameInfo| words(&game.example.replace("examples/", "../../examples/"));
    grundy::games().into_iter().map(words).collect()
}
