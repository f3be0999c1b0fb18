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
