module pair::loans;

public struct Pair<phantom A, phantom B> has key { id: UID, a: Balance<A>, b: Balance<B> }
public struct Loan { pair: ID, owed: u64, coin: TypeName }

public fun lend_a<A, B>(pair: &mut Pair<A, B>, n: u64): (Balance<A>, Loan) {
    (pair.a.split(n), Loan { pair: object::id(pair), owed: n, coin: type_name::get<A>() })
}

public fun settle_a<A, B>(pair: &mut Pair<A, B>, paid: Balance<A>, loan: Loan) {
    let Loan { pair: lender, owed, coin } = loan;
    assert!(lender == object::id(pair) && paid.value() == owed && coin == type_name::get<A>());
    pair.a.join(paid);
}

public fun settle_b<A, B>(pair: &mut Pair<A, B>, paid: Balance<B>, loan: Loan) { // want high `Loan.coin`
    let Loan { pair: lender, owed, coin: _ } = loan;
    assert!(lender == object::id(pair) && paid.value() == owed);
    pair.b.join(paid);
}
