module sums::wide;

public fun scaled(a: u128, b: u128, c: u128): u128 { (((a * b) as u256) / (c as u256)) as u128 } // want `in 128 bits`

public fun scaled_well(a: u128, b: u128, c: u128): u128 { ((a as u256) * (b as u256) / (c as u256)) as u128 }

// Two factors of 64 bits always fit.
public fun area(a: u64, b: u64): u256 { ((a as u128) * (b as u128)) as u256 }
