module fair::sale;

public struct Sale has key { id: UID, pot: Balance<SUI>, sold: u64, most: u64, visits: u64, rounds: u64, retired: u64 }
public struct Pass has key { id: UID, used: bool, stamped: bool }

public fun open(most: u64, ctx: &mut TxContext): Pass {
    transfer::share_object(Sale {
        id: object::new(ctx), pot: balance::zero(), sold: 0, most, visits: 0, rounds: 0, retired: 0,
    });
    Pass { id: object::new(ctx), used: false, stamped: false }
}

public fun buy(sale: &mut Sale, paid: Balance<SUI>) {
    assert!(sale.sold < sale.most); // want medium `Sale.sold, which starts out as 0`
    assert!(sale.visits < 100 && sale.rounds < 5);
    sale.visits = sale.visits + 1;
    bump(&mut sale.rounds);
    sale.pot.join(paid);
}

fun bump(count: &mut u64) { *count = *count + 1 }

public fun claim(sale: &mut Sale, pass: &mut Pass): Balance<SUI> {
    assert!(!pass.used); // want medium `Pass.used, which starts out false`
    assert!(!pass.stamped);
    pass.stamped = true;
    sale.pot.split(5)
}

public fun close(sale: Sale): Balance<SUI> {
    let Sale { id, pot, retired, .. } = sale;
    assert!(retired == 0);
    id.delete();
    pot
}

public struct Till has key { id: UID, funds: Balance<SUI>, owed: u64 }

public fun till(ctx: &mut TxContext): Till { Till { id: object::new(ctx), funds: balance::zero(), owed: 0 } }

public fun draw(till: &mut Till, n: u64): Balance<SUI> {
    till.owed = till.owed - n; // want medium `never raised by anything`
    till.funds.split(n)
}
