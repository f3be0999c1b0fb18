// Nothing here takes these shares off an amount, so their names are all that says that they are fees.
module demo::names;

public fun protocol_fee(size: u64): u64 { return size * 25 / 10_000 } // want `size \* 25 / 10_000`

fun fee_of(terms: &Terms, amount: u64): u64 {
    let due = math64::mul_div(amount, terms.rate, terms.denominator); // want `mul_div`
    due
}
