module post::queue {
    struct Queue has key { letters: Table<u64, address>, head: u64, tail: u64 }

    public entry fun post(who: &signer) acquires Queue {
        let queue = borrow_global_mut<Queue>(@post);
        table::add(&mut queue.letters, queue.tail, signer::address_of(who));
        queue.tail = queue.tail + 1;
    }

    public entry fun deliver_some(most: u64) acquires Queue {
        let queue = borrow_global_mut<Queue>(@post);
        let stop = math64::min(queue.tail, queue.head + most);
        while (queue.head < stop) {
            table::remove(&mut queue.letters, queue.head);
            queue.head = queue.head + 1;
        }
    }

    public entry fun deliver_all() acquires Queue {
        let queue = borrow_global_mut<Queue>(@post);
        while (queue.head < queue.tail) { // want medium `all of Queue.letters`
            table::remove(&mut queue.letters, queue.head);
            queue.head = queue.head + 1;
        }
    }
}
