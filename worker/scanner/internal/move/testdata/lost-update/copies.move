module club::roll;

public struct Member has copy, drop, store { points: u64, visits: u64 }
public struct Club has key { id: UID, members: Table<address, Member>, guests: vector<address>, fee: u64, last: Member }

public fun reward(club: &mut Club, who: address) {
    let mut member = *club.members.borrow(who);
    member.points = member.points + 1; // want `only the local copy .member.`
    event::emit(Seen { visits: member.visits });
}

public fun invite(club: &mut Club, who: address) {
    let mut guests = club.guests;
    guests.push_back(who); // want `local copy .guests.`
}

public fun raise(club: &mut Club) {
    let mut fee = club.fee;
    fee = fee + 1; // want `local copy .fee.`
}

public fun visit(club: &mut Club) {
    let mut member = club.last;
    count(&mut member); // want `local copy .member.`
}

fun count(member: &mut Member) { member.visits = member.visits + 1 }

fun count_by_value(mut member: Member) {
    member.visits = 0; // want `local copy .member.`
}

public fun stored_again(club: &mut Club) {
    let mut member = club.last;
    member.points = 0;
    club.last = member;
}

public fun preview(club: &Club): u64 {
    let mut member = club.last;
    member.points = member.points + 1;
    member.points
}

public fun counted_down(club: &mut Club, a: u64) {
    let mut left = club.fee;
    club.fee = left - a;
    left = left - a;
}

public fun in_rounds(club: &mut Club) {
    let mut left = club.fee;
    while (left > 0) { left = left - 1 }
}

public fun handed_on(club: &mut Club) {
    let member = club.last;
    keep(club, member);
}

fun keep(club: &mut Club, mut member: Member) {
    member.visits = 1;
    club.last = member;
}
