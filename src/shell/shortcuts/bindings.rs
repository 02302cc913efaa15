//! Which keys each command has: the defaults, under the player's changes,
//! under the overrides of a key file.

use std::collections::BTreeMap;

use super::Shortcut;

/// Keys by action.
pub type Layer = BTreeMap<String, Vec<Shortcut>>;

#[derive(Debug, Default)]
pub struct Bindings {
    pub defaults: Layer,
    pub changes: Layer,
    pub overrides: Layer,
}

impl Bindings {
    /// The keys of `action` in the highest layer that has it, less those that a
    /// still higher layer gives to another action.
    pub fn keys(&self, action: &str) -> Vec<Shortcut> {
        let layers = [&self.overrides, &self.changes, &self.defaults];
        let Some(depth) = layers.iter().position(|layer| layer.contains_key(action)) else {
            return Vec::new();
        };
        let is_taken = |key: &Shortcut| {
            let mut above = layers[..depth].iter().flat_map(|layer| layer.keys());
            above.any(|other| self.competes(action, other, *key))
        };
        let keys = layers[depth][action].iter();
        keys.filter(|key| !is_taken(key)).copied().collect()
    }

    /// The other actions that would lose `key` if `action` got it.
    pub fn rivals(&self, action: &str, key: Shortcut) -> Vec<String> {
        let others = self.defaults.keys().filter(|other| *other != action);
        let rivals = others.filter(|other| self.competes(action, other, key));
        rivals.cloned().collect()
    }

    /// Gives `action` exactly `keys`, taking them from any rival.
    pub fn rebind(&mut self, action: &str, keys: Vec<Shortcut>) {
        for &key in &keys {
            for rival in self.rivals(action, key) {
                let mut kept = self.keys(&rival);
                kept.retain(|other| *other != key);
                self.change(&rival, kept);
            }
        }
        self.change(action, keys);
    }

    fn change(&mut self, action: &str, keys: Vec<Shortcut>) {
        self.overrides.remove(action);
        if self.defaults.get(action) == Some(&keys) {
            self.changes.remove(action);
        } else {
            self.changes.insert(action.to_owned(), keys);
        }
    }

    /// Whether `other` has `key`, unless the two share it by design.
    fn competes(&self, action: &str, other: &str, key: Shortcut) -> bool {
        let by_default = |action| self.defaults.get(action).is_some_and(|k| k.contains(&key));
        self.keys(other).contains(&key) && !(by_default(action) && by_default(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(letters: &str) -> Vec<Shortcut> {
        letters.chars().map(Shortcut::for_character).collect()
    }

    fn layer(entries: &[(&str, &str)]) -> Layer {
        let entries = entries.iter();
        entries.map(|(a, k)| (a.to_string(), keys(k))).collect()
    }

    fn bindings() -> Bindings {
        Bindings {
            defaults: layer(&[("new", "n"), ("pause", "pq"), ("pass", "p")]),
            ..Bindings::default()
        }
    }

    #[test]
    fn rebinding_takes_the_key_from_its_rival_and_can_be_undone() {
        let mut bindings = bindings();
        assert_eq!(bindings.rivals("new", keys("q")[0]), ["pause"]);
        bindings.rebind("new", keys("q"));
        assert_eq!(bindings.changes, layer(&[("new", "q"), ("pause", "p")]));
        bindings.rebind("pause", keys("pq"));
        assert_eq!(bindings.changes, layer(&[("new", "")]));
    }

    #[test]
    fn a_key_shared_by_design_stays_shared() {
        let mut bindings = bindings();
        bindings.rebind("pass", keys("px"));
        assert_eq!(bindings.keys("pause"), keys("pq"));
    }

    #[test]
    fn an_override_wins_until_the_player_rebinds() {
        let mut bindings = bindings();
        bindings.changes = layer(&[("new", "x")]);
        bindings.overrides = layer(&[("pass", "xq")]);
        assert_eq!(bindings.keys("new"), []);
        assert_eq!(bindings.keys("pause"), keys("p"));
        bindings.rebind("new", keys("x"));
        assert_eq!(bindings.keys("new"), keys("x"));
        assert_eq!(bindings.keys("pass"), keys("q"));
    }
}
