module pot::books;

public struct Pot has key { id: UID, funds: Balance<SUI>, worth: u64, owed: u64, latest: u64 }

public fun fill(pot: &mut Pot, paid: Balance<SUI>) {
    pot.worth = paid.value(); // want high `sets Pot.worth from one payment alone`
    pot.owed = pot.owed + paid.value();
    pot.latest = paid.value();
    pot.funds.join(paid);
}

public fun draw(pot: &mut Pot, n: u64): Balance<SUI> {
    pot.worth = pot.worth - n;
    pot.owed = pot.owed - n;
    pot.funds.split(n)
}
