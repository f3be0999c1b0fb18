module field::farm;

const VERSION: u64 = 2;

public struct Key has key { id: UID }
public struct Farm has key { id: UID, version: u64, funds: Balance<SUI>, notes: u64 }
public struct Pond has key { id: UID, lent: bool, funds: Balance<SUI>, shares: u64 }
public struct Loan { pond: ID }

public fun migrate(_: &Key, farm: &mut Farm) { farm.version = VERSION }

public fun sow(farm: &mut Farm, paid: Balance<SUI>) {
    assert!(farm.version == VERSION);
    farm.funds.join(paid);
}

public fun note(farm: &mut Farm) {
    assert!(farm.version == VERSION);
    farm.notes = farm.notes + 1;
}

public fun reap(farm: &mut Farm, n: u64): Balance<SUI> { farm.funds.split(n) } // want medium `Farm.version.farm. == VERSION`

public fun lend(pond: &mut Pond, n: u64): (Balance<SUI>, Loan) {
    assert!(!pond.lent);
    pond.lent = true;
    (pond.funds.split(n), Loan { pond: object::id(pond) })
}

public fun repay(pond: &mut Pond, paid: Balance<SUI>, loan: Loan) {
    let Loan { .. } = loan;
    pond.lent = false;
    pond.funds.join(paid);
}

public fun leave(pond: &mut Pond, n: u64): Balance<SUI> {
    assert!(!pond.lent);
    pond.funds.split(n)
}

public fun join(pond: &mut Pond, paid: Balance<SUI>) { // want medium `without the test .!Pond.lent`
    pond.shares = pond.shares + paid.value();
    pond.funds.join(paid);
}
