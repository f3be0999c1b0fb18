module batch::work;

public fun overrun(items: &vector<u64>): u64 {
    let (mut i, mut sum) = (0, 0);
    while (i <= items.length()) { sum = sum + items[i]; i = i + 1 }; // want `reach the length`
    sum
}

public fun from_one(items: &vector<u64>): u64 {
    let (mut i, mut sum) = (1, 0);
    while (i <= items.length()) { sum = sum + items[i - 1]; i = i + 1 };
    sum
}

public fun countdown(mut i: u64) {
    while (i >= 0) { i = i - 1 } // want `always holds`
}

public fun countdown_with_exit(mut i: u64) {
    while (i >= 0) { if (i == 0) break; i = i - 1 }
}

public fun prune(items: &mut vector<u64>) {
    let (mut i, n) = (0, items.length());
    while (i < n) {
        if (items[i] < 5) { items.remove(i); }; // want medium `skips the element`
        i = i + 1;
    }
}

public fun drop_one(items: &mut vector<u64>, x: u64) {
    let mut i = 0;
    while (i < items.length()) {
        if (items[i] == x) { items.remove(i); }; // want low `skips the element`
        i = i + 1;
    }
}

public fun drop_first(items: &mut vector<u64>, x: u64) {
    let (mut i, n) = (0, items.length());
    while (i < n) {
        if (items[i] == x) { items.remove(i); break };
        i = i + 1;
    }
}

public fun front_half(items: &mut vector<u64>) {
    let (mut i, half) = (0, items.length() / 2);
    while (i < half) { items.swap_remove(i); i = i + 1 }
}

public fun pairs(a: &vector<u64>, b: &vector<u64>): u64 {
    let (mut i, mut j, mut sum) = (0, 0, 0);
    while (i < a.length()) {
        while (j < b.length()) { sum = sum + a[i] * b[j]; j = j + 1 }; // want `not set back`
        i = i + 1;
    };
    sum
}

public fun all_pairs(a: &vector<u64>, b: &vector<u64>): u64 {
    let (mut i, mut sum) = (0, 0);
    while (i < a.length()) {
        let mut j = 0;
        while (j < b.length()) { sum = sum + a[i] * b[j]; j = j + 1 };
        i = i + 1;
    };
    sum
}
