module tally::marks;

// No compiler takes this, but the scan must not fail on it.
public fun mark(n: u64) { u64 { n }; }
