module fair::raffle;

public struct Round has key { id: UID, pot: Balance<SUI>, price: u64, index: u64 }
public struct Ticket has key, store { id: UID, weight: u64, mark: u64 }

public fun open(price: u64, ctx: &mut TxContext): Ticket {
    transfer::share_object(Round { id: object::new(ctx), pot: balance::zero(), price, index: 0 });
    Ticket { id: object::new(ctx), weight: 1, mark: 0 }
}

public fun refund(round: &mut Round, ticket: &Ticket): Balance<SUI> {
    assert!(ticket.weight > 0);
    round.pot.split(round.price) // want `pays whoever shows a Ticket`
}

public fun refund_once(round: &mut Round, ticket: Ticket): Balance<SUI> {
    let Ticket { id, .. } = ticket;
    id.delete();
    round.pot.split(round.price)
}

public fun harvest(round: &mut Round, ticket: &mut Ticket): Balance<SUI> {
    round.pot.split(ticket.weight * (round.index - ticket.mark)) // want `notes nothing for its holder`
}

public fun harvest_once(round: &mut Round, ticket: &mut Ticket): Balance<SUI> {
    let due = ticket.weight * (round.index - ticket.mark);
    ticket.mark = round.index;
    round.pot.split(due)
}

public struct Till has key { id: UID, funds: Balance<SUI>, fees: u64, tips: u64, collected: u64 }

public(package) fun charge(till: &mut Till, n: u64) { till.fees = till.fees + n; till.tips = till.tips + n }

public fun trade(till: &mut Till, n: u64) { charge(till, n) }

public fun collect_fees(till: &mut Till): Balance<SUI> {
    till.collected = till.collected + till.fees;
    till.funds.split(till.fees) // want `Till.fees, which nothing ever lowers`
}

public fun collect_tips(till: &mut Till): Balance<SUI> {
    let tips = till.tips;
    till.tips = 0;
    till.funds.split(tips)
}
