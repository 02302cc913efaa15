//! The syntax of SGF. Nothing here knows backgammon.

/// A property with one of its values. One with several values comes once for each.
pub(super) struct Property<'a> {
    pub key: &'a str,
    /// As written, with its escapes.
    pub value: &'a str,
}

pub(super) struct Node<'a> {
    pub line: usize,
    pub properties: Vec<Property<'a>>,
}

/// The main line of one game, without its variations and its empty nodes.
pub(super) struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Whether the file ends before the game does.
    pub is_cut: bool,
}

impl<'a> Node<'a> {
    pub fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let properties = self.properties.iter();
        properties
            .filter(move |it| it.key == key)
            .map(|it| it.value)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.values(key).next().map(str::trim)
    }
}

/// The games of a file, one after another.
pub(super) struct Trees<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Trees<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    /// The text up to the closing bracket, which is taken too.
    fn value(&mut self) -> Option<&'a str> {
        let mut is_escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let is_end = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let taken = self.take(end.map_or(self.rest.len(), |end| end + 1));
        end.map(|end| &taken[..end])
    }
}

impl<'a> Iterator for Trees<'a> {
    type Item = Tree<'a>;

    fn next(&mut self) -> Option<Tree<'a>> {
        self.take(self.rest.find('(')? + 1);
        let mut nodes: Vec<Node> = Vec::new();
        let (mut depth, mut is_main_line, mut is_new_node, mut key) = (1usize, true, true, "");
        while depth > 0
            && let Some(at) = self.rest.find(['(', ')', ';', '['])
        {
            let word = self.take(at).trim();
            match self.take(1) {
                "(" => depth += 1,
                ")" => (depth, is_main_line) = (depth - 1, false),
                ";" => is_new_node = true,
                _ => {
                    key = if word.is_empty() { key } else { word };
                    let line = self.line;
                    let Some(value) = self.value().filter(|_| is_main_line) else {
                        continue;
                    };
                    let property = Property { key, value };
                    match nodes.last_mut() {
                        Some(node) if !is_new_node => node.properties.push(property),
                        _ => nodes.push(Node {
                            line,
                            properties: vec![property],
                        }),
                    }
                    is_new_node = false;
                }
            }
        }
        let is_cut = depth > 0 && is_main_line;
        Some(Tree { nodes, is_cut })
    }
}

/// A value as the text that it stands for, on one line.
pub(super) fn unescaped(value: &str) -> String {
    let mut chars = value.chars();
    let next = || match chars.next()? {
        '\\' => chars.next(),
        c => Some(c),
    };
    let plain = |c: char| if c.is_control() { ' ' } else { c };
    std::iter::from_fn(next).map(plain).collect()
}

/// Control characters become spaces: enough zeros would make the file look like UTF-16.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('\\', "\\\\").replace(']', "\\]")
}
