module pledge::loans;

public struct Loan has key { id: UID, pledged: Balance<SUI>, owed: u64, since: u64 }

fun charge(loan: &mut Loan, clock: &Clock) {
    loan.owed = loan.owed + loan.owed * (clock.timestamp_ms() - loan.since) / 1_000_000_000;
    loan.since = clock.timestamp_ms();
}

public fun release(loan: &mut Loan, amount: u64, clock: &Clock): Balance<SUI> {
    charge(loan, clock);
    assert!(2 * loan.owed <= loan.pledged.value() - amount);
    loan.pledged.split(amount)
}

public fun release_fresh(loan: &mut Loan, amount: u64, clock: &Clock): Balance<SUI> {
    assert!(loan.since == clock.timestamp_ms());
    assert!(2 * loan.owed <= loan.pledged.value() - amount);
    loan.pledged.split(amount)
}

public fun release_quickly(loan: &mut Loan, amount: u64): Balance<SUI> { // want medium `without first adding what has built up since Loan.since`
    assert!(2 * loan.owed <= loan.pledged.value() - amount);
    loan.pledged.split(amount)
}
