module tally::marks;

// No compiler takes these abilities, but the scan must not fail on them.
public struct Mark has key, copy { n: u64 }

public fun mark(n: u64): Mark { Mark { n } }
